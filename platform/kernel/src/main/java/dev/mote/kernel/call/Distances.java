package dev.mote.kernel.call;

import dev.mote.kernel.cpu.Simd;

/** The distance arithmetic of pair kernels, for code that must agree with them to the bit. */
public final class Distances {
  private Distances() {}

  /** The squared length of a difference; dz is 0 in 2D. */
  public static double squared(double dx, double dy, double dz) {
    return Simd.FUSED ? Math.fma(dz, dz, Math.fma(dy, dy, dx * dx)) : dz * dz + (dy * dy + dx * dx);
  }

  /** The bound for which {@code r² < bound} says exactly that {@code √r² < range}. */
  public static double squaredLimit(double range) {
    double limit = Math.min(range * range, Double.MAX_VALUE);
    while (limit > 0 && Math.sqrt(limit) >= range) {
      limit = Math.nextDown(limit);
    }
    while (Math.sqrt(limit) < range) {
      limit = Math.nextUp(limit);
    }
    return limit;
  }
}
