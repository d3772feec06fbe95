package dev.mote.kernel.routines;

import static dev.mote.kernel.backend.x86.assembler.Operand.at;
import static dev.mote.kernel.backend.x86.assembler.Operand.number;
import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VADDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VBLENDVPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VBROADCASTSD_VEX;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCMPPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VDIVPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVMSKPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVMSKPS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_LOAD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_STORE;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMULPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VORPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPCMPEQD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VSUBPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VXORPD;

import dev.mote.kernel.backend.x86.assembler.Assembler;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The loop of a kick or a drift. The product is rounded before it is added. */
public final class MultiplyAdd extends Routine {
  /**
   * {@code after = before + rate · factor}, where the factor is divided by the mass if there is
   * one. A row of infinite mass keeps its value. Any two of the arrays may be one.
   */
  public static final class Term {
    public double[] before = {};
    public double[] rate = {};
    public double[] after = {};
    public double @Nullable [] mass;
    public double factor;

    /** The bounds that {@link #run} checks. */
    public double least;

    public double most;

    /** Whether this one's result is the rate of another, so that the two can share a loop. */
    @SuppressWarnings("ReferenceEquality") // The very same array.
    public boolean feeds(Term next) {
      return after == next.rate && next.mass == null;
    }
  }

  /** Hears what is needed to take back a drift in place. Threads share it. */
  public interface Journal {
    /** Comes before the change of a value that subtracting the step would not give back. */
    void keep(int row, double value);

    /** Says which rows have changed, also if the work ends in a failure. It must not allocate. */
    void changed(int from, int to);
  }

  /** Memory sets the pace, so wider vectors gain nothing. */
  private static final int LANES = 4;

  /** The bits of a variant. */
  private static final int OVER_MASS = 1;

  private static final int CHAINED = 2;
  private static final int IN_PLACE = 4;

  private static final @Nullable MemorySegment[] VARIANTS = new MemorySegment[8];

  private final double[] constants = {0, 0, Double.POSITIVE_INFINITY, 0, 0};

  public MultiplyAdd(boolean machineCode) {
    super(VARIANTS, machineCode);
  }

  /**
   * Works out a term for some rows, and then one that it {@link Term#feeds}, if that is given. It
   * returns true only if all results of the last one are within its bounds, but Java leaves the
   * check out.
   */
  public boolean run(Term first, @Nullable Term second, int from, int to) {
    boolean within = false;
    int row = from;
    int variant = (first.mass == null ? 0 : OVER_MASS) | (second == null ? 0 : CHAINED);
    if (to - from >= FEWEST_ITEMS && choose(variant)) {
      within = true;
      pass(first, second, from, to);
      while (to - row >= LANES) {
        int end = row + (Math.min(to - row, MOST_ITEMS) & -LANES);
        within &= call(row, end, 0) == 0;
        row = end;
      }
    }
    add(first, row, to);
    if (second != null) {
      add(second, row, to);
    }
    return within && row == to;
  }

  /**
   * Like {@link #run}, where the second term's two arrays are one. A step is nearly always small
   * beside its coordinate, so that subtracting it again gives the old bits. The journal gets the
   * exceptions.
   */
  public boolean runInPlace(Term first, Term second, Journal journal, int from, int to) {
    boolean machineCode = choose((first.mass == null ? 0 : OVER_MASS) | CHAINED | IN_PLACE);
    if (machineCode) {
      pass(first, second, from, to);
    }
    boolean within = true;
    int row = from;
    try {
      while (row < to) {
        if (machineCode && to - row >= LANES) {
          int end = row + (Math.min(to - row, MOST_ITEMS) & -LANES);
          int result = call(row, end, 0);
          within &= result % (1 << LANES) == 0;
          row = end - (result >> LANES);
        }
        int end = Math.min(to, row + LANES);
        add(first, row, end);
        for (; row < end; row++) {
          double old = second.after[row];
          double step = second.rate[row] * second.factor;
          double sum = old + step;
          if (Double.compare(sum - step, old) != 0) {
            journal.keep(row, old);
          }
          second.after[row] = sum;
          within &= sum >= second.least && sum <= second.most;
        }
      }
    } finally {
      journal.changed(from, row);
    }
    return within;
  }

  private void pass(Term first, @Nullable Term second, int from, int to) {
    Objects.checkFromToIndex(from, to, first.before.length);

    constants[0] = first.factor;
    constants[3] = (second == null ? first : second).least;
    constants[4] = (second == null ? first : second).most;
    pass(0, constants);
    pass(1, first.before);
    pass(2, first.rate, to);
    pass(3, first.after, to);
    if (first.mass != null) {
      pass(4, first.mass, to);
    }
    if (second != null) {
      constants[1] = second.factor;
      pass(5, second.before, to);
      pass(6, second.after, to);
    }
  }

  private void pass(int place, double[] column, int rows) {
    Objects.checkIndex(rows - 1, column.length);
    pass(place, column);
  }

  /** The JVM makes vector code of the loops that have no branch. */
  private static void add(Term term, int from, int to) {
    double[] before = term.before;
    double[] rate = term.rate;
    double[] after = term.after;
    double[] mass = term.mass;
    double factor = term.factor;
    if (mass == null) {
      for (int row = from; row < to; row++) {
        after[row] = before[row] + rate[row] * factor;
      }
    } else if (hasPinned(mass, from, to)) {
      for (int row = from; row < to; row++) {
        boolean pinned = mass[row] == Double.POSITIVE_INFINITY;
        after[row] = pinned ? before[row] : before[row] + rate[row] * (factor / mass[row]);
      }
    } else {
      for (int row = from; row < to; row++) {
        after[row] = before[row] + rate[row] * (factor / mass[row]);
      }
    }
  }

  private static boolean hasPinned(double[] mass, int from, int to) {
    long heaviest = 0;
    for (int row = from; row < to; row++) {
      heaviest = Math.max(heaviest, Double.doubleToRawLongBits(mass[row]));
    }
    return heaviest >= Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);
  }

  @Override
  void write(RoutineWriter out, int variant) {
    int row = RoutineWriter.word(0);
    int end = RoutineWriter.word(1);
    int numbers = out.array(0);
    int before = out.array(1);
    int rate = out.array(2);
    int after = out.array(3);
    int mass = out.array(4);
    int secondBefore = out.array(5);
    int secondAfter = out.array(6);
    int factor = 0;
    int secondFactor = 1;
    int infinity = 2;
    int least = 3;
    int most = 4;
    int old = 5;
    int sum = 6;
    int weight = 7;
    int outside = 8;
    int step = 9;
    int moved = 10;
    out.ymm(VXORPD, outside, outside, register(outside));
    for (int place = factor; place <= most; place++) {
      out.ymm(VBROADCASTSD_VEX, place, 0, at(numbers, place * Double.BYTES));
    }
    int loop = out.whileBelow(row, end);
    out.prefetch(row, before, rate, after);
    if ((variant & CHAINED) != 0) {
      out.prefetch(row, secondAfter);
    }
    if ((variant & (CHAINED | IN_PLACE)) == CHAINED) {
      out.prefetch(row, secondBefore);
    }
    out.ymm(VMOVUPD_LOAD, old, 0, number(before, row));
    if ((variant & OVER_MASS) == 0) {
      out.ymm(VMULPD, sum, factor, number(rate, row));
      out.ymm(VADDPD, sum, old, register(sum));
    } else {
      out.ymm(VMOVUPD_LOAD, weight, 0, number(mass, row));
      out.ymm(VDIVPD, sum, factor, register(weight));
      out.ymm(VMULPD, sum, sum, number(rate, row));
      out.ymm(VADDPD, sum, old, register(sum));
      out.ymm(VCMPPD, weight, infinity, register(weight));
      out.code.emit(RoutineWriter.AT_MOST);
      out.ymm(VBLENDVPD, sum, sum, register(old));
      out.code.emit(weight << 4);
    }
    int stop = -1;
    if ((variant & IN_PLACE) != 0) {
      // It stops before a vector that has an exception, and leaves all of that to Java.
      out.ymm(VMULPD, step, sum, register(secondFactor));
      out.ymm(VMOVUPD_LOAD, old, 0, number(secondAfter, row));
      out.ymm(VADDPD, moved, old, register(step));
      out.ymm(VSUBPD, step, moved, register(step));
      out.ymm(VPCMPEQD, step, step, register(old));
      out.ymm(VMOVMSKPS, RoutineWriter.RESULT, 0, register(step));
      out.code.add(register(RoutineWriter.RESULT), -0xFF);
      stop = out.code.jump(Assembler.When.NOT_ZERO);
    }
    out.ymm(VMOVUPD_STORE, sum, 0, number(after, row));
    if ((variant & IN_PLACE) != 0) {
      out.ymm(VMOVUPD_LOAD, sum, 0, register(moved));
    } else if ((variant & CHAINED) != 0) {
      out.ymm(VMULPD, sum, sum, register(secondFactor));
      out.ymm(VADDPD, sum, sum, number(secondBefore, row));
    }
    if ((variant & CHAINED) != 0) {
      out.ymm(VMOVUPD_STORE, sum, 0, number(secondAfter, row));
    }
    out.ymm(VCMPPD, old, least, register(sum));
    out.code.emit(RoutineWriter.NOT_AT_MOST);
    out.ymm(VCMPPD, sum, sum, register(most));
    out.code.emit(RoutineWriter.NOT_AT_MOST);
    out.ymm(VORPD, sum, sum, register(old));
    out.ymm(VORPD, outside, outside, register(sum));
    out.repeat(loop, row, LANES, end);
    if (stop >= 0) {
      out.code.land(stop);
    }
    // The result has a bit for each lane that was ever outside, and above those the rows that are
    // left.
    out.ymm(VMOVMSKPD, RoutineWriter.RESULT, 0, register(outside));
    out.code.subtract(end, register(row));
    out.code.shift(end, LANES);
    out.addTo(RoutineWriter.RESULT, end);
  }
}
