package dev.mote.core.domain;

import dev.mote.core.parallel.Communicator;
import dev.mote.core.parallel.Ranks;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Particles;
import dev.mote.core.state.Stores;

/**
 * How the particles of an engine's worlds are shared among processes. The rest of the engine does
 * not ask how many there are.
 */
public interface Decomposition {
  /** The service by which the module cluster gives the decomposition for several ranks. */
  interface Provider {
    Decomposition among(Ranks ranks);
  }

  Communicator communicator();

  /** The stores are those that hold something for each of these particles. */
  Domain domain(Particles particles, Stores stores, Workers workers);

  Directory directory(Particles particles);
}
