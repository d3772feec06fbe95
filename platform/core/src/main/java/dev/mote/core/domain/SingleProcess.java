package dev.mote.core.domain;

import dev.mote.core.parallel.Communicator;
import dev.mote.core.parallel.SoleCommunicator;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Particles;
import dev.mote.core.state.Stores;

/** The decomposition in which one process holds every particle. */
public final class SingleProcess implements Decomposition {
  private final Communicator communicator = new SoleCommunicator();

  @Override
  public Communicator communicator() {
    return communicator;
  }

  @Override
  public Domain domain(Particles particles, Stores stores, Workers workers) {
    return new WholeBox(particles, workers);
  }

  @Override
  public Directory directory(Particles particles) {
    return new LocalDirectory(particles);
  }
}
