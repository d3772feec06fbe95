package dev.mote.kernel.call;

import java.math.BigInteger;
import java.util.function.DoubleConsumer;

/**
 * Adds doubles without rounding, so that the order does not matter. It is a fixed-point number wide
 * enough for every double, in 32-bit digits; each sits in a long, which has room for 2³⁰ terms.
 */
public final class ExactSum {
  private static final int DIGITS = 67;
  private static final int NANS = DIGITS;
  private static final int ABOVE_ALL = DIGITS + 1;
  private static final int BELOW_ALL = DIGITS + 2;
  private static final long DIGIT_MASK = 0xffff_ffffL;

  private final long[] digits = new long[DIGITS + 3];

  public void add(double term) {
    if (!Double.isFinite(term)) {
      digits[Double.isNaN(term) ? NANS : term > 0 ? ABOVE_ALL : BELOW_ALL]++;
      return;
    }
    long bits = Double.doubleToRawLongBits(term);
    int exponent = (int) (bits >>> 52) & 0x7ff;
    long mantissa = (bits & ((1L << 52) - 1)) | (exponent == 0 ? 0 : 1L << 52);
    int position = Math.max(exponent - 1, 0);
    int shift = position & 31;
    long upper = mantissa >>> (32 - shift);
    long sign = (bits >> 63) | 1;
    int digit = position >> 5;
    digits[digit] += sign * ((mantissa << shift) & DIGIT_MASK);
    digits[digit + 1] += sign * (upper & DIGIT_MASK);
    digits[digit + 2] += sign * (upper >>> 32);
  }

  /** The live digits. Two sums merge by adding these, place by place. */
  public long[] digits() {
    return digits;
  }

  /** The sum, rounded once. */
  public double value() {
    if (digits[NANS] > 0 || (digits[ABOVE_ALL] > 0 && digits[BELOW_ALL] > 0)) {
      return Double.NaN;
    } else if (digits[ABOVE_ALL] > 0 || digits[BELOW_ALL] > 0) {
      return digits[ABOVE_ALL] > 0 ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    }
    BigInteger total = BigInteger.ZERO;
    for (int digit = DIGITS - 1; digit >= 0; digit--) {
      total = total.shiftLeft(32).add(BigInteger.valueOf(digits[digit]));
    }
    BigInteger size = total.abs();
    int dropped = Math.max(0, size.bitLength() - 62);
    long sticky = dropped > 0 && size.getLowestSetBit() < dropped ? 1 : 0;
    double leading = (double) (size.shiftRight(dropped).longValue() | sticky);
    return total.signum() * Math.scalb(leading, dropped - 1074);
  }

  /** Gives doubles whose exact sum is this one's, and is then no longer valid. */
  void forEachPart(DoubleConsumer parts) {
    for (double part = value(); part != 0; part = Double.isFinite(part) ? value() : 0) {
      parts.accept(part);
      add(-part);
    }
  }
}
