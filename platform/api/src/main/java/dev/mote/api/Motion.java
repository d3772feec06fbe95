package dev.mote.api;

/** What an {@link Integrator} works with. */
public interface Motion extends Columns {
  int dimensions();

  double dt();

  /** Zeroes the forces and runs the force stages. It may reorder the particles. */
  void forces();

  /**
   * Runs {@link #forces} unless the stored forces still hold, with the random numbers that those
   * had.
   */
  void forcesIfStale();

  /** Wraps positions, and mirrors them at walls. */
  void edges();

  /** Fails the step if the user has interrupted it. Call it now and then in a long loop. */
  void checkInterrupt();
}
