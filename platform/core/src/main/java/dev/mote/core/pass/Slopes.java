package dev.mote.core.pass;

import java.util.function.DoubleUnaryOperator;

/** Numerical derivatives, by differences of fourth order. */
final class Slopes {
  /**
   * The step, as a share of the length over which a law changes: it balances rounding against
   * curvature.
   */
  static final double STEP = 0x1p-13;

  private Slopes() {}

  /** The slope at x, from values at steps of h that are all between two bounds. */
  static double of(DoubleUnaryOperator f, double x, double h, double lower, double upper) {
    if (x + 2 * h < upper && x - 2 * h > lower) {
      return -(8 * (f.applyAsDouble(x - h) - f.applyAsDouble(x + h))
              - (f.applyAsDouble(x - 2 * h) - f.applyAsDouble(x + 2 * h)))
          / (12 * h);
    }
    double back = x + 2 * h < upper ? -h : h;
    double here = f.applyAsDouble(x);
    double near =
        48 * (f.applyAsDouble(x - back) - here) - 36 * (f.applyAsDouble(x - 2 * back) - here);
    return -(near
            + 16 * (f.applyAsDouble(x - 3 * back) - here)
            - 3 * (f.applyAsDouble(x - 4 * back) - here))
        / (12 * back);
  }
}
