package dev.mote.core.state;

import dev.mote.api.Checkpoint;
import java.nio.DoubleBuffer;
import java.util.function.DoubleConsumer;

/**
 * One part of a world's state. Once it is registered with the {@link Stores}, it is rolled back
 * with a failed step, carried by checkpoints, counted in the hash and moved among ranks.
 */
public interface Store {
  /** Notes what {@link #rollBack} goes back to. A steady step must allocate nothing. */
  void begin();

  default void commit() {}

  /** Undoes everything since {@link #begin}. Memory may have run out. */
  void rollBack();

  /** Follows {@link #rollBack} if the step was interrupted, and undoes what a failed step keeps. */
  default void rollBackInterrupted() {}

  void save(Checkpoint checkpoint);

  /** Checks its entries, changing nothing, and gives what puts them in force. */
  Runnable restoring(Checkpoint checkpoint, Differences differences);

  /** Mixes its contents into the world's hash. An empty store must leave that as it is. */
  default long hash(long hash) {
    return hash;
  }

  /**
   * Counts the changes that forces may depend on. It goes down only in a rollback, to what it was.
   */
  default long edits() {
    return 0;
  }

  /** Writes what it keeps for the particle in a row, which is leaving for another rank. */
  default void emigrate(int row, DoubleConsumer out) {}

  /** Reads what {@link #emigrate} wrote, for a particle that arrives in a row. */
  default void immigrate(int row, DoubleBuffer in) {}
}
