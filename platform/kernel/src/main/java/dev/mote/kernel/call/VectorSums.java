package dev.mote.kernel.call;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Exact sums by SIMD. Adding 1.5·2ⁿ rounds a smaller term to a multiple of 2ⁿ⁻⁵², which the bits of
 * the result then count. Two such cuts turn each term into two integers, and those add exactly.
 */
final class VectorSums {
  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Long> LONGS = DOUBLES.withLanes(long.class);

  /** Keeps both cuts clear of overflow and of subnormal numbers. */
  private static final int MOST_EXPONENT = 900;

  private VectorSums() {}

  /**
   * Adds {@code factor} times each term, as far as they fill whole vectors.
   *
   * @return the first that is left, which is {@code from} if the terms are not finite or differ too
   *     much in size
   */
  static int add(ExactSum sum, double[] terms, int from, int end, double factor) {
    int to = from + DOUBLES.loopBound(end - from);
    double largest = largest(terms, from, to) * Math.abs(factor);
    int exponent = Math.getExponent(largest) + 3;
    if (Math.abs(exponent) > MOST_EXPONENT) {
      return largest == 0 ? to : from;
    }
    long[] counts =
        cut(terms, from, to, factor, Math.scalb(1.5, exponent), Math.scalb(1.5, exponent - 50));
    if (counts[2] == 0) {
      sum.addMultiple(counts[0], exponent - 52);
      sum.addMultiple(counts[1], exponent - 102);
    }
    return counts[2] == 0 ? to : from;
  }

  private static double largest(double[] terms, int from, int to) {
    LongVector most = LongVector.zero(LONGS);
    for (int i = from; i < to; i += DOUBLES.length()) {
      most = most.max(DoubleVector.fromArray(DOUBLES, terms, i).abs().reinterpretAsLongs());
    }
    return Double.longBitsToDouble(most.reduceLanes(VectorOperators.MAX));
  }

  /** Gives the two counts, and a number that is 0 only if nothing was left below the fine cut. */
  private static long[] cut(
      double[] terms, int from, int to, double factor, double coarse, double fine) {
    LongVector upper = LongVector.zero(LONGS);
    LongVector lower = upper;
    LongVector lost = upper;
    for (int i = from; i < to; i += DOUBLES.length()) {
      DoubleVector term = DoubleVector.fromArray(DOUBLES, terms, i).mul(factor);
      DoubleVector first = term.add(coarse);
      DoubleVector rest = term.sub(first.sub(coarse));
      DoubleVector second = rest.add(fine);
      upper = upper.add(first.reinterpretAsLongs());
      lower = lower.add(second.reinterpretAsLongs());
      lost = lost.or(rest.sub(second.sub(fine)).reinterpretAsLongs());
    }
    return new long[] {
      upper.reduceLanes(VectorOperators.ADD) - (to - from) * Double.doubleToRawLongBits(coarse),
      lower.reduceLanes(VectorOperators.ADD) - (to - from) * Double.doubleToRawLongBits(fine),
      lost.reduceLanes(VectorOperators.OR) & Long.MAX_VALUE
    };
  }
}
