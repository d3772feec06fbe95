package dev.mote.kernel.routines;

import static dev.mote.kernel.backend.x86.assembler.Operand.at;
import static dev.mote.kernel.backend.x86.assembler.Operand.number;
import static dev.mote.kernel.backend.x86.assembler.Operand.register;

import dev.mote.kernel.backend.RecordLayout;
import dev.mote.kernel.call.Blocks;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies some of a kernel's inputs into records, by the {@link RecordLayout}. */
public final class RecordCopy extends Routine {
  private static final int CACHE_LINE = 64;

  /** By the number of inputs. */
  private static final @Nullable MemorySegment[] VARIANTS =
      new MemorySegment[RecordLayout.MOST_NUMBERS + 1];

  public RecordCopy() {
    super(VARIANTS, true);
  }

  /**
   * Room for the records of some rows and the rest of their last block, in the old memory if that
   * suits. No record straddles two cache lines, which a Java array could not promise.
   */
  public static MemorySegment reserve(MemorySegment old, int slots, int rows) {
    long bytes = ((long) rows + Blocks.PADDING) * RecordLayout.length(slots) * Double.BYTES;
    if (bytes <= old.byteSize() && old.byteSize() <= 4 * bytes) {
      return old;
    }
    return Arena.ofAuto().allocate(bytes + bytes / 8, CACHE_LINE);
  }

  public void copy(double[][] inputs, int[] slots, MemorySegment records, int from, int to) {
    int length = RecordLayout.length(slots.length);
    if (to - from < FEWEST_ITEMS || !choose(slots.length)) {
      for (int row = from; row < to; row++) {
        for (int index = 0; index < slots.length; index++) {
          records.setAtIndex(
              ValueLayout.JAVA_DOUBLE, (long) row * length + index, inputs[slots[index]][row]);
        }
      }
      return;
    }
    Objects.checkIndex((long) to * length * Double.BYTES - 1, records.byteSize());
    pass(0, records);
    for (int index = 0; index < slots.length; index++) {
      Objects.checkFromToIndex(from, to, inputs[slots[index]].length);
      pass(1 + index, inputs[slots[index]]);
    }
    for (int row = from; row < to; row += MOST_ITEMS) {
      call(row, Math.min(to, row + MOST_ITEMS), 0);
    }
  }

  @Override
  void write(RoutineWriter out, int slots) {
    int row = RoutineWriter.word(0);
    int end = RoutineWriter.word(1);
    int value = RoutineWriter.RESULT;
    int bytes = RecordLayout.length(slots) * Double.BYTES;
    int record = out.array(0);
    int[] columns = new int[slots];
    for (int index = 0; index < slots; index++) {
      columns[index] = out.array(1 + index);
    }
    out.code.set(register(value), bytes);
    out.code.multiply(value, register(row));
    out.addTo(record, value);
    int loop = out.whileBelow(row, end);
    out.code.prefetch(at(record, 0), 2 * RoutineWriter.AHEAD);
    for (int index = 0; index < slots; index++) {
      out.code.load(value, number(columns[index], row));
      out.code.store(at(record, index * Double.BYTES), value);
    }
    out.code.add(register(record), bytes);
    out.repeat(loop, row, 1, end);
  }
}
