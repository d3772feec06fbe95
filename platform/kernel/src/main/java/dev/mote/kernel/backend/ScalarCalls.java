package dev.mote.kernel.backend;

import dev.mote.kernel.call.Distances;
import dev.mote.kernel.call.Uniforms;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Operators;
import dev.mote.kernel.passes.maths.Rounding;

/**
 * What generated code calls for plain values. All kernels share the branch profiles here, so none
 * is deoptimised when one of its conditions first changes.
 */
public final class ScalarCalls {
  private ScalarCalls() {}

  public static boolean less(double a, double b) {
    return a < b;
  }

  public static boolean atMost(double a, double b) {
    return a <= b;
  }

  public static boolean equal(double a, double b) {
    return a == b;
  }

  public static boolean below(long a, long b) {
    return Long.compareUnsigned(a, b) < 0;
  }

  public static double select(boolean condition, double then, double otherwise) {
    return condition ? then : otherwise;
  }

  public static double call(boolean needed, double a, double b, int operator) {
    return needed ? Operators.apply(Node.operator(operator), a, b) : 0;
  }

  public static double element(double[] array, double index) {
    // A cast from double would be slower, for the care that it takes over NaN.
    int whole = (int) Double.doubleToRawLongBits(index + Rounding.SHIFTER);
    return whole == index && whole >= 0 && whole < array.length ? array[whole] : Double.NaN;
  }

  public static double rowOf(Uniforms uniforms, boolean needed, double id) {
    return needed ? uniforms.rowOfId.applyAsInt(id) : -1;
  }

  public static double squaredBound(double distance, boolean inclusive) {
    double range = inclusive ? Math.nextUp(distance) : distance;
    return range > 0 ? Distances.squaredLimit(range) : range;
  }

  public static boolean interrupted(Uniforms uniforms) {
    return uniforms.interrupted.getOpaque();
  }
}
