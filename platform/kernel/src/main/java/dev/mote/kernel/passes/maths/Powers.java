package dev.mote.kernel.passes.maths;

import dev.mote.api.expr.Operator;
import dev.mote.kernel.ir.Node;
import java.util.function.BinaryOperator;

/** The ways to raise a number to a power without a call. */
public final class Powers {
  /** The error of repeated multiplication grows with the exponent. */
  private static final int LARGEST_EXPONENT = 64;

  private Powers() {}

  /** Whether an exponent is small and whole. */
  public static boolean isWhole(double exponent) {
    return Math.abs(exponent) <= LARGEST_EXPONENT && exponent == Math.rint(exponent);
  }

  /** Whether {@link #constant} takes an exponent. */
  public static boolean isWholeOrHalf(double exponent) {
    return isWhole(exponent) || isWhole(2 * exponent);
  }

  /** A power of at least 1, by squaring. */
  public static <T> T repeat(T base, int exponent, BinaryOperator<T> multiply) {
    if (exponent == 1) {
      return base;
    }
    T root = repeat(base, exponent / 2, multiply);
    T square = multiply.apply(root, root);
    return exponent % 2 == 0 ? square : multiply.apply(square, base);
  }

  /** As e^(y·ln x), whose error grows with y·ln x. It is for laws, where −0 is as good as 0. */
  public static Node byLogarithm(Node where, Node x, Node y) {
    Node usual = x.above(Double.MIN_NORMAL).and(x.below(Double.POSITIVE_INFINITY));
    Node vanishes = x.equalTo(0).and(y.above(0));
    Node value = vanishes.select(0, Polynomials.expOfNormal(y.times(Polynomials.logOfNormal(x))));
    return Expansion.unless(usual.or(vanishes).not(), value, Operator.POW, where, x, y);
  }

  /** eˣ for laws, where a result below 10⁻³⁰⁸ is as good as 0. */
  public static Node ofE(Node x) {
    return Polynomials.expOfNormal(x);
  }

  static Node constant(Node x, double exponent) {
    if (exponent < 0) {
      return constant(x, -exponent).reciprocal();
    }
    int whole = (int) exponent;
    if (whole == exponent) {
      return whole == 0 ? x.graph().number(1) : repeat(x, whole, Node::times);
    }
    // Unlike a square root, a fractional power of −0 or −∞ is that of 0 or ∞.
    Node base = x.equalTo(Double.NEGATIVE_INFINITY).select(Double.POSITIVE_INFINITY, x.plus(0));
    return constant(base, whole).times(base.sqrt());
  }
}
