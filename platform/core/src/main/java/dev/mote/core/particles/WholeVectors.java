package dev.mote.core.particles;

import dev.mote.kernel.Simd;

/**
 * Says when to use scans such as {@link VectorScans}, which a JVM without the Vector API cannot
 * even load.
 */
public final class WholeVectors {
  private static final int FEWEST_ROWS = 12_288;

  private WholeVectors() {}

  /** The row up to which vectors should take a stretch, in a scene of {@code count} rows. */
  public static int end(int count, int from, int to) {
    return Simd.AVAILABLE && count >= FEWEST_ROWS ? to - (to - from) % Simd.WIDTH : from;
  }
}
