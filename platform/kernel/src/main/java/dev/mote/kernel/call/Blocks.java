package dev.mote.kernel.call;

import dev.mote.kernel.cpu.Simd;

/** Kernels take rows a block at a time. The size changes speed, and never a result. */
public final class Blocks {
  /** The rows in a block, which share one neighbour list. */
  public static final int WIDTH = Simd.WIDTH;

  /** Column arrays reach a multiple of this many rows, so that a whole block always fits. */
  public static final int PADDING = Simd.MOST_LANES;

  private Blocks() {}
}
