package dev.mote.core.solids.shapes;

/** Arithmetic on vectors of three parts. */
public final class Triples {
  private Triples() {}

  public static double dot(double[] a, double[] b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }

  /** The same with a vector that starts at an index of a longer array. */
  public static double dot(double[] a, double[] all, int at) {
    return a[0] * all[at] + a[1] * all[at + 1] + a[2] * all[at + 2];
  }

  public static double length(double[] a) {
    return Math.sqrt(dot(a, a));
  }

  public static boolean isZero(double[] a) {
    return a[0] == 0 && a[1] == 0 && a[2] == 0;
  }

  public static void copy(double[] from, double[] to) {
    to[0] = from[0];
    to[1] = from[1];
    to[2] = from[2];
  }

  /** Writes a + times * b, and gives the array that it wrote. */
  public static double[] add(double[] a, double times, double[] b, double[] result) {
    result[0] = a[0] + times * b[0];
    result[1] = a[1] + times * b[1];
    result[2] = a[2] + times * b[2];
    return result;
  }

  public static double[] cross(double[] a, double[] b, double[] result) {
    double x = a[1] * b[2] - a[2] * b[1];
    double y = a[2] * b[0] - a[0] * b[2];
    result[2] = a[0] * b[1] - a[1] * b[0];
    result[0] = x;
    result[1] = y;
    return result;
  }

  /** Scales a vector to length 1, unless it is zero, and gives the length that it had. */
  public static double normalize(double[] a) {
    double length = length(a);
    for (int axis = 0; length > 0 && axis < 3; axis++) {
      a[axis] /= length;
    }
    return length;
  }

  /** Some unit vector at right angles to a unit vector. */
  static double[] across(double[] unit) {
    double[] result = new double[3];
    result[Math.abs(unit[0]) < 0.6 ? 0 : 1] = 1;
    normalize(add(result, -dot(result, unit), unit, result));
    return result;
  }
}
