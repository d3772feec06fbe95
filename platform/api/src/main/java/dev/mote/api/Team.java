package dev.mote.api;

/**
 * The processes that share an engine's world: one, unless it runs under MPI. All of them run the
 * same script, and make the same calls on the world in the same order.
 */
public interface Team {
  int size();

  /** Whether this is the first process, which alone prints and writes files. */
  boolean leads();

  /** Runs work on all processes. If it fails on any, it fails on all, with one error. */
  void together(Runnable work);

  /**
   * Runs work on the first process alone, while the others serve it. It may read the world's
   * particles, links and totals, and take a checkpoint. If it fails, it fails on all.
   */
  void lead(Runnable work);

  /** The first process's value of something that differs between them, such as the clock. */
  double agree(double value);
}
