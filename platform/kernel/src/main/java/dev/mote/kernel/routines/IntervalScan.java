package dev.mote.kernel.routines;

import static dev.mote.kernel.backend.x86.assembler.Operand.at;
import static dev.mote.kernel.backend.x86.assembler.Operand.number;
import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCMPPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVMSKPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_LOAD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VORPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPADDD;
import static dev.mote.kernel.routines.RoutineWriter.RESULT;
import static dev.mote.kernel.routines.RoutineWriter.narrow;
import static dev.mote.kernel.routines.RoutineWriter.word;

import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Assembler.When;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lists the places in an array whose value lies outside an interval, as NaN always does. */
public final class IntervalScan extends Routine {
  private static final int ROUND = 8;
  private static final @Nullable MemorySegment[] VARIANTS = new MemorySegment[1];

  /** What the last scan found, in order. */
  public int[] found = {};

  private final double[] bounds = new double[2];

  public IntervalScan(boolean machineCode) {
    super(VARIANTS, machineCode);
  }

  /** Returns how many it found. A scan should take at most some ten thousand values. */
  public int outside(double[] values, double least, double most, int from, int to) {
    Objects.checkFromToIndex(from, to, values.length);
    if (found.length < to - from) {
      found = new int[Math.max(to - from, 2 * found.length)];
    }
    int next = from;
    int count = 0;
    if (to - from >= FEWEST_ITEMS && choose(0)) {
      next = to - (to - from) % ROUND;
      bounds[0] = least;
      bounds[1] = most;
      pass(0, values);
      pass(1, bounds);
      pass(2, found);
      pass(3, LanePatterns.ALL);
      count = call(from, next, 0);
    }
    for (; next < to; next++) {
      if (!(values[next] >= least && values[next] <= most)) {
        found[count++] = next;
      }
    }
    return count;
  }

  /** It waits for memory, so wider vectors would gain nothing. */
  @Override
  void write(RoutineWriter out, int variant) {
    Assembler code = out.code;
    int place = word(0);
    int values = out.array(0);
    int interval = out.array(1);
    int list = out.array(2);
    int patterns = out.array(3);
    int[] bits = {out.spare(), out.spare()};
    int least = 2;
    int most = 3;
    out.broadcastAll(least, interval, bounds.length);
    code.set(register(RESULT), 0);
    int loop = out.whileBelow(place, word(1));
    out.prefetch(place, values);
    for (int half = 0; half < 2; half++) {
      out.ymm(VMOVUPD_LOAD, 0, 0, number(values, place).plus(half * 4 * Double.BYTES));
      out.ymm(VCMPPD, 1, least, register(0));
      code.emit(RoutineWriter.NOT_AT_MOST);
      out.ymm(VCMPPD, 0, 0, register(most));
      code.emit(RoutineWriter.NOT_AT_MOST);
      out.ymm(VORPD, 0, 0, register(1));
      out.ymm(VMOVMSKPD, bits[half], 0, register(0));
    }
    code.shift(bits[1], 4);
    code.or(bits[0], register(bits[1]));
    int none = code.jump(When.ZERO);
    out.broadcastInt(0, place);
    out.ymm(VPADDD, 0, 0, at(patterns, LanePatterns.COUNTING));
    out.pack(narrow(list, RESULT), 0, bits[0], patterns);
    out.addCount(RESULT, bits[0]);
    code.land(none);
    out.repeat(loop, place, ROUND, word(1));
  }
}
