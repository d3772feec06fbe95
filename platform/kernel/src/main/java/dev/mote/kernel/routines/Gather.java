package dev.mote.kernel.routines;

import static dev.mote.kernel.backend.x86.assembler.Operand.at;
import static dev.mote.kernel.backend.x86.assembler.Operand.number;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VADDSD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVSD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVSD_STORE;
import static dev.mote.kernel.routines.RoutineWriter.RESULT;
import static dev.mote.kernel.routines.RoutineWriter.narrow;
import static dev.mote.kernel.routines.RoutineWriter.word;

import dev.mote.kernel.backend.x86.assembler.Assembler;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies numbers from listed places, which must lie within their array. */
public final class Gather extends Routine {
  private static final int PLAIN = 0;
  private static final int SHIFTED = 1;
  private static final int PREFETCHING = 2;

  /**
   * Even one far place in a hundred leaves the processor waiting half the time, so it asks for the
   * numbers this many places ahead.
   */
  private static final int AHEAD = 384;

  private static final @Nullable MemorySegment[] VARIANTS = new MemorySegment[3];

  public Gather(boolean machineCode) {
    super(VARIANTS, machineCode);
  }

  /** Sets {@code target[at + i]} to {@code source[places[i]]}, for each i in a range. */
  public void copy(double[] source, int[] places, double[] target, int at, int from, int to) {
    if (to - from >= FEWEST_ITEMS && choose(to <= places.length - AHEAD ? PREFETCHING : PLAIN)) {
      run(source, places, target, at, from, to);
      return;
    }
    for (int i = from; i < to; i++) {
      target[at + i] = source[places[i]];
    }
  }

  /** The same within one array, plus {@code shifts[codes[i]]}. */
  public void copyShifted(
      double[] values, int[] places, int[] codes, double[] shifts, int at, int from, int to) {
    if (to - from >= FEWEST_ITEMS && choose(SHIFTED)) {
      Objects.checkFromToIndex(from, to, codes.length);
      pass(3, codes);
      pass(4, shifts);
      run(values, places, values, at, from, to);
      return;
    }
    for (int i = from; i < to; i++) {
      values[at + i] = values[places[i]] + shifts[codes[i]];
    }
  }

  private void run(double[] source, int[] places, double[] target, int at, int from, int to) {
    Objects.checkFromToIndex(from, to, places.length);
    Objects.checkFromToIndex(at + from, at + to, target.length);
    pass(0, source);
    pass(1, places);
    pass(2, target);
    for (int start = from; start < to; start += MOST_ITEMS) {
      call(start, Math.min(to, start + MOST_ITEMS), at);
    }
  }

  @Override
  void write(RoutineWriter out, int variant) {
    Assembler code = out.code;
    int index = word(0);
    int source = out.array(0);
    int places = out.array(1);
    int target = out.array(2);
    int codes = out.array(3);
    int shifts = out.array(4);
    code.loadAddress(target, number(target, word(2)));
    code.align();
    int loop = out.whileBelow(index, word(1));
    if (variant == PREFETCHING) {
      code.loadInt(RESULT, narrow(places, index).plus(AHEAD * Integer.BYTES));
      code.prefetch(number(source, RESULT), 0);
    }
    code.loadInt(RESULT, narrow(places, index));
    code.vex(VMOVSD, Assembler.XMM, 0, 0, number(source, RESULT));
    if (variant == SHIFTED) {
      code.loadInt(RESULT, narrow(codes, index));
      code.vex(VADDSD, Assembler.XMM, 0, 0, number(shifts, RESULT));
    }
    code.vex(VMOVSD_STORE, Assembler.XMM, 0, 0, number(target, index));
    out.repeat(loop, index, 1, word(1));
  }
}
