package dev.mote.core.particles;

import dev.mote.kernel.call.Blocks;
import dev.mote.kernel.cpu.Simd;

/**
 * Says when to use scans such as {@link VectorScans}, which are slow until the JVM has optimised
 * them, and which a JVM without the Vector API cannot even load.
 */
public final class VectorThreshold {
  private static final int FEWEST_ROWS = 12_288;

  /** A smaller scene repays their warm-up once it has scanned this many rows. */
  private static final int ROWS_TO_REPAY = 1 << 27;

  /** Threads may lose each other's counts, which only delays the vectors. */
  private int scanned;

  /** The row up to which vectors should take a stretch, in a scene of {@code count} rows. */
  public int end(int count, int from, int to) {
    if (count < FEWEST_ROWS && scanned < ROWS_TO_REPAY) {
      scanned += to - from;
      return from;
    }
    return Simd.AVAILABLE ? to - (to - from) % Blocks.WIDTH : from;
  }
}
