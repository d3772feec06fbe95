package dev.mote.kernel.call;

import org.jspecify.annotations.Nullable;

/** What one thread's kernels report besides their columns. */
public final class Workspace {
  public final EmittedRows emitted = new EmittedRows();

  /** The lowest id that reached a {@code fail}, or infinity. */
  public double failedId = Double.POSITIVE_INFINITY;

  /** Which of the program's failures that particle reached first. */
  public int failure;

  /** The back end's own memory for this thread. */
  public @Nullable Object scratch;

  public void clear() {
    emitted.clear();
    failedId = Double.POSITIVE_INFINITY;
  }
}
