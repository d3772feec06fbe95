package dev.mote.cluster.domain;

import dev.mote.core.domain.Decomposition;
import dev.mote.core.domain.Directory;
import dev.mote.core.domain.Domain;
import dev.mote.core.parallel.Ranks;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Particles;
import dev.mote.core.state.Stores;

/** The decomposition in which each of several ranks holds the particles of one region. */
public record RankDecomposition(RankCommunicator communicator, Regions regions)
    implements Decomposition {
  /** {@code Mote.engine} finds this as a service. */
  public static final class Service implements Provider {
    @Override
    public Decomposition among(Ranks ranks) {
      RankCommunicator communicator = new RankCommunicator(ranks);
      return new RankDecomposition(communicator, new Regions(communicator));
    }
  }

  @Override
  public Domain domain(Particles particles, Stores stores, Workers workers) {
    return new RankDomain(particles, stores, workers, communicator, regions);
  }

  @Override
  public Directory directory(Particles particles) {
    return new RankDirectory(particles, communicator);
  }
}
