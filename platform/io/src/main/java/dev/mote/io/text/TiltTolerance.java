package dev.mote.io.text;

/** Tells a tilted box from an upright one that a program has computed from angles. */
public final class TiltTolerance {
  /**
   * Relative to an edge. The cosine of a right angle leaves 6e-17, and a rotation somewhat more.
   */
  private static final double ROUNDING = 1e-10;

  private TiltTolerance() {}

  /** Whether an edge of this length leans by no more than rounding explains. */
  public static boolean isRounding(double lean, double length) {
    return Math.abs(lean) <= ROUNDING * Math.abs(length);
  }
}
