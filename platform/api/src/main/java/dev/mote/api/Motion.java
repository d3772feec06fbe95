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

  /**
   * Runs {@link #forces}, and gives the virial as {@link World#measure} defines it. It comes from
   * the same pass as the forces, whose bits it does not change, and is the total of all processes.
   */
  default double forcesAndVirial() {
    throw new UnsupportedOperationException("forcesAndVirial");
  }

  /** The same for each axis, which is the diagonal of the tensor Σ r⊗F. It costs a little more. */
  default double[] forcesAndVirialByAxis() {
    throw new UnsupportedOperationException("forcesAndVirialByAxis");
  }

  /** Wraps positions, and mirrors them at walls. */
  void edges();

  /** Fails the step if the user has interrupted it. Call it now and then in a long loop. */
  void checkInterrupt();
}
