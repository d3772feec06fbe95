package dev.mote.api;

/** Checks on numbers that users give. Each returns the number, or refuses it with the cause. */
public final class Require {
  private static final double LARGEST_EXACT = 0x1p53;

  private Require() {}

  /** Neither infinite nor NaN. */
  public static double finite(String what, double value) {
    if (!Double.isFinite(value)) {
      throw refusal(what, "a finite number", value);
    }
    return value;
  }

  /** Finite and above 0. */
  public static double positive(String what, double value) {
    if (!(value > 0)) {
      throw refusal(what, "above 0", value);
    }
    return finite(what, value);
  }

  /** Finite and not below 0. */
  public static double notNegative(String what, double value) {
    if (!(value >= 0)) {
      throw refusal(what, "0 or more", value);
    }
    return finite(what, value);
  }

  /** A whole number that is not below 0. */
  public static long count(String what, double value) {
    if (!(value >= 0 && value <= LARGEST_EXACT && value == Math.rint(value))) {
      throw refusal(what, "a whole number from 0 to 2^53", value);
    }
    return (long) value;
  }

  /** An error such as {@code dt must be above 0, not -1}. */
  public static MoteException refusal(String what, String expected, double value) {
    return new MoteException(what + " must be " + expected + ", not " + text(value));
  }

  /** A number as a user would write it: 3, not 3.0. */
  public static String text(double value) {
    return value == Math.rint(value) && Math.abs(value) <= LARGEST_EXACT
        ? Long.toString((long) value)
        : Double.toString(value).replace(".0E", "e").replace('E', 'e');
  }
}
