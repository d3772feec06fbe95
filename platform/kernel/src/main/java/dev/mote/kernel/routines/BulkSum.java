package dev.mote.kernel.routines;

import static dev.mote.kernel.backend.x86.assembler.Operand.at;
import static dev.mote.kernel.backend.x86.assembler.Operand.number;
import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VADDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VANDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMAXPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_STORE;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMULPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VORPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPADDQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VSUBPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VXORPD;
import static dev.mote.kernel.routines.RoutineWriter.word;

import dev.mote.kernel.call.ExactSum;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Adds many terms to an exact sum. Adding 1.5·2ⁿ rounds a smaller term to a multiple of 2ⁿ⁻⁵²,
 * which the bits of the result then count. Two such cuts turn each term into two integers, and
 * those add exactly.
 */
public final class BulkSum extends Routine {
  /** This many integers of 50 bits add up within a long. */
  private static final int BATCH = 4096;

  /** Keeps both cuts clear of overflow and of subnormal numbers. */
  private static final int MOST_EXPONENT = 900;

  private static final int LANES = 4;
  private static final int LARGEST = 0;
  private static final int CUT = 1;
  private static final @Nullable MemorySegment[] VARIANTS = new MemorySegment[2];

  /** The factor and the two cuts, and a number with all bits but the sign. */
  private final double[] constants = {0, 0, 0, Double.longBitsToDouble(Long.MAX_VALUE)};

  /** A vector each: the bits of the upper parts, of the lower, and of what was left below those. */
  private final long[] totals = new long[3 * LANES];

  public BulkSum(boolean machineCode) {
    super(VARIANTS, machineCode);
  }

  /** Adds {@code factor} times each of the first terms. */
  public void add(ExactSum sum, double[] terms, int count, double factor) {
    Objects.checkFromToIndex(0, count, terms.length);
    for (int from = 0; from < count; from += BATCH) {
      int to = Math.min(count, from + BATCH);
      int whole = to - (to - from) % LANES;
      boolean added = whole - from >= FEWEST_ITEMS && addByCuts(sum, terms, from, whole, factor);
      sum.addAll(terms, added ? whole : from, to, factor);
    }
  }

  /** Returns false, having added none, if the terms are not finite or differ too much in size. */
  private boolean addByCuts(ExactSum sum, double[] terms, int from, int to, double factor) {
    double largest = largest(terms, from, to) * Math.abs(factor);
    int exponent = largest == 0 ? 0 : Math.getExponent(largest) + 3;
    if (Math.abs(exponent) > MOST_EXPONENT) {
      return false;
    }
    double coarse = Math.scalb(1.5, exponent);
    double fine = Math.scalb(1.5, exponent - 50);
    cut(terms, from, to, factor, coarse, fine);
    long upper = (from - to) * Double.doubleToRawLongBits(coarse);
    long lower = (from - to) * Double.doubleToRawLongBits(fine);
    for (int lane = 0; lane < LANES; lane++) {
      upper += totals[lane];
      lower += totals[LANES + lane];
      if ((totals[2 * LANES + lane] & Long.MAX_VALUE) != 0) {
        return false;
      }
    }
    sum.addMultiple(upper, exponent - 52);
    sum.addMultiple(lower, exponent - 102);
    return true;
  }

  /** It may overlook NaN, which the cuts then leave over. */
  private double largest(double[] terms, int from, int to) {
    long most = 0;
    if (choose(LARGEST)) {
      run(terms, from, to);
      most = Math.max(Math.max(totals[0], totals[1]), Math.max(totals[2], totals[3]));
    } else {
      for (int i = from; i < to; i++) {
        most = Math.max(most, Double.doubleToRawLongBits(terms[i]) & Long.MAX_VALUE);
      }
    }
    return Double.longBitsToDouble(most);
  }

  private void cut(double[] terms, int from, int to, double factor, double coarse, double fine) {
    if (choose(CUT)) {
      constants[0] = factor;
      constants[1] = coarse;
      constants[2] = fine;
      run(terms, from, to);
      return;
    }
    long upper = 0;
    long lower = 0;
    long lost = 0;
    for (int i = from; i < to; i++) {
      double term = terms[i] * factor;
      double first = term + coarse;
      double rest = term - (first - coarse);
      double second = rest + fine;
      upper += Double.doubleToRawLongBits(first);
      lower += Double.doubleToRawLongBits(second);
      lost |= Double.doubleToRawLongBits(rest - (second - fine));
    }
    Arrays.fill(totals, 0);
    totals[0] = upper;
    totals[LANES] = lower;
    totals[2 * LANES] = lost;
  }

  private void run(double[] terms, int from, int to) {
    pass(0, terms);
    pass(1, constants);
    pass(2, totals);
    call(from, to, 0);
  }

  /** The first three vectors are the totals, and the next four the constants. */
  @Override
  void write(RoutineWriter out, int variant) {
    int index = word(0);
    int terms = out.array(0);
    int given = out.array(1);
    int results = out.array(2);
    int factor = 3;
    int magnitude = 6;
    int term = 7;
    int rounded = 8;
    for (int i = 0; i < factor; i++) {
      out.ymm(VXORPD, i, i, register(i));
    }
    out.broadcastAll(factor, given, constants.length);
    int loop = out.whileBelow(index, word(1));
    if (variant == LARGEST) {
      out.ymm(VANDPD, term, magnitude, number(terms, index));
      out.ymm(VMAXPD, 0, term, register(0));
    } else {
      out.ymm(VMULPD, term, factor, number(terms, index));
      for (int part = 0; part < 2; part++) {
        out.ymm(VADDPD, rounded, term, register(factor + 1 + part));
        out.ymm(VPADDQ, part, part, register(rounded));
        out.ymm(VSUBPD, rounded, rounded, register(factor + 1 + part));
        out.ymm(VSUBPD, term, term, register(rounded));
      }
      out.ymm(VORPD, 2, 2, register(term));
    }
    out.repeat(loop, index, LANES, word(1));
    for (int i = 0; i < factor; i++) {
      out.ymm(VMOVUPD_STORE, i, 0, at(results, i * LANES * Long.BYTES));
    }
  }
}
