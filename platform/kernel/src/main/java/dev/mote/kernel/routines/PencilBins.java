package dev.mote.kernel.routines;

import static dev.mote.kernel.backend.x86.assembler.Operand.at;
import static dev.mote.kernel.backend.x86.assembler.Operand.number;
import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCVTTPD2DQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VFMADD231PD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMAXPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMINPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_LOAD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_STORE;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMULPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VROUNDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VSUBPD;
import static dev.mote.kernel.routines.RoutineWriter.RESULT;
import static dev.mote.kernel.routines.RoutineWriter.narrow;
import static dev.mote.kernel.routines.RoutineWriter.word;

import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The passes of a counting sort of rows into pencils. Until the pencils are sorted, the grid's
 * buckets hold each row's bin.
 */
public final class PencilBins extends Routine {
  private static final int LANES = 4;

  /** The numbering has a variant for each number of dimensions. */
  private static final int BOUNDS = 0;

  private static final int COUNTING = 1;
  private static final int SCATTERING = 4;
  private static final @Nullable MemorySegment[] VARIANTS = new MemorySegment[5];

  /** For y and then z: the origin, and the first and last pencil. Two more numbers follow. */
  private static final int PER_AXIS = 3;

  private static final int PER_LENGTH = 2 * PER_AXIS;
  private static final int SPAN = PER_LENGTH + 1;

  private final SortedSites grid;
  private final double[] numbers = new double[SPAN + 1];

  /** Each lane's least value, and then its most. */
  private final double[] extremes = new double[2 * LANES];

  public PencilBins(SortedSites grid, boolean machineCode) {
    super(VARIANTS, machineCode);
    this.grid = grid;
  }

  /** Makes a variant the one to call, and gives the row up to which it takes whole vectors. */
  private int chooseFor(int variant, int from, int to) {
    Objects.checkFromToIndex(from, to, grid.rows.length);
    return to - from >= FEWEST_ITEMS && choose(variant) ? to - (to - from) % LANES : from;
  }

  private void run(int from, int to) {
    for (int start = from; start < to; start += MOST_ITEMS) {
      call(start, Math.min(to, start + MOST_ITEMS), 0);
    }
  }

  /** Sets the least and the most pencil of some rows along y, and then z. */
  public void findBounds(double[][] points, int[] bounds, int from, int to) {
    for (int axis = 1; axis < grid.dimensions; axis++) {
      double[] values = points[axis];
      Objects.checkFromToIndex(from, to, values.length);
      Arrays.fill(extremes, values[from]);
      int row = chooseFor(BOUNDS, from, to);
      if (row > from) {
        pass(0, values);
        pass(1, extremes);
        run(from, row);
      }
      double least =
          Math.min(Math.min(extremes[0], extremes[1]), Math.min(extremes[2], extremes[3]));
      double most =
          Math.max(Math.max(extremes[4], extremes[5]), Math.max(extremes[6], extremes[7]));
      for (; row < to; row++) {
        least = values[row] < least ? values[row] : least;
        most = values[row] > most ? values[row] : most;
      }
      bounds[2 * axis - 2] = grid.pencilAt(axis, least);
      bounds[2 * axis - 1] = grid.pencilAt(axis, most);
    }
  }

  /** Gives some rows their bins: one for each pencil within the bounds, by z and then y. */
  public void assign(double[][] points, int[] bounds, int from, int to) {
    int span = bounds[1] - bounds[0] + 1;
    int row = chooseFor(grid.dimensions, from, to);
    if (row > from) {
      for (int axis = 1; axis < grid.dimensions; axis++) {
        Objects.checkFromToIndex(from, to, points[axis].length);
        numbers[PER_AXIS * axis - 3] = grid.origin[axis];
        numbers[PER_AXIS * axis - 2] = bounds[2 * axis - 2];
        numbers[PER_AXIS * axis - 1] = bounds[2 * axis - 1];
        pass(2 + axis, points[axis]);
      }
      numbers[PER_LENGTH] = grid.pencilsPerLength;
      numbers[SPAN] = span;
      pass(1, numbers);
      pass(2, grid.buckets);
      run(from, row);
    }
    for (; row < to; row++) {
      int layer = grid.dimensions == 3 ? grid.pencilAt(2, points[2][row]) - bounds[2] : 0;
      grid.buckets[row] = grid.pencilAt(1, points[1][row]) - bounds[0] + span * layer;
    }
  }

  /** Adds some rows to the counts, which must have a place for every bin. */
  public void count(int[] counts, int from, int to) {
    int[] bins = grid.buckets;
    for (int row = step(COUNTING, counts, from, to); row < to; row++) {
      counts[bins[row]]++;
    }
  }

  /** Puts the rows, in any order, each at its bin's next site. */
  public void scatter(int[] next, int from, int to) {
    int[] bins = grid.buckets;
    int[] rows = grid.rows;
    for (int row = step(SCATTERING, next, from, to); row < to; row++) {
      rows[next[bins[row]]++] = row;
    }
  }

  /** Returns the first row that is left. */
  private int step(int variant, int[] byBin, int from, int to) {
    int row = chooseFor(variant, from, to);
    if (row > from) {
      pass(2, grid.buckets);
      pass(5, byBin);
      pass(6, grid.rows);
      run(from, row);
    }
    return row;
  }

  @Override
  void write(RoutineWriter out, int variant) {
    switch (variant) {
      case BOUNDS -> writeBounds(out);
      case COUNTING, SCATTERING -> writeStep(out, variant == SCATTERING);
      default -> writeNumbering(out, variant);
    }
  }

  private static void writeBounds(RoutineWriter out) {
    int values = out.array(0);
    Memory least = at(out.array(1), 0);
    Memory most = least.plus(LANES * Double.BYTES);
    out.ymm(VMOVUPD_LOAD, 1, 0, least);
    out.ymm(VMOVUPD_LOAD, 2, 0, most);
    int loop = out.whileBelow(word(0), word(1));
    out.ymm(VMOVUPD_LOAD, 0, 0, number(values, word(0)));
    out.ymm(VMINPD, 1, 0, register(1));
    out.ymm(VMAXPD, 2, 0, register(2));
    out.repeat(loop, word(0), LANES, word(1));
    out.ymm(VMOVUPD_STORE, 1, 0, least);
    out.ymm(VMOVUPD_STORE, 2, 0, most);
  }

  /** The first vectors are the {@link #numbers}. */
  private static void writeNumbering(RoutineWriter out, int dimensions) {
    int row = word(0);
    int bins = out.array(2);
    int[] points = {out.array(3), out.array(4)};
    int bin = SPAN + 1;
    out.broadcastAll(0, out.array(1), SPAN + 1);
    int loop = out.whileBelow(row, word(1));
    for (int i = 0; i < dimensions - 1; i++) {
      int place = bin + i;
      out.ymm(VMOVUPD_LOAD, place, 0, number(points[i], row));
      out.ymm(VSUBPD, place, place, register(PER_AXIS * i));
      out.ymm(VMULPD, place, place, register(PER_LENGTH));
      out.ymm(VROUNDPD, place, 0, register(place));
      out.code.emit(RoutineWriter.DOWN);
      out.ymm(VMAXPD, place, place, register(PER_AXIS * i + 1));
      out.ymm(VMINPD, place, place, register(PER_AXIS * i + 2));
      out.ymm(VSUBPD, place, place, register(PER_AXIS * i + 1));
    }
    if (dimensions == 3) {
      out.ymm(VFMADD231PD, bin, bin + 1, register(SPAN));
    }
    out.ymm(VCVTTPD2DQ, bin, 0, register(bin));
    out.xmm(VMOVUPD_STORE, bin, 0, narrow(bins, row));
    out.repeat(loop, row, LANES, word(1));
  }

  /**
   * It takes four stretches of the rows in turn, since each row of one bin must wait for the last.
   */
  private static void writeStep(RoutineWriter out, boolean scatters) {
    Assembler code = out.code;
    int first = word(0);
    int end = word(1);
    int bin = word(2);
    int bins = out.array(2);
    int byBin = out.array(5);
    int rows = out.array(6);
    int stretch = out.spare();
    int row = out.spare();
    code.load(stretch, register(end));
    code.subtract(stretch, register(first));
    code.shift(stretch, -Integer.numberOfTrailingZeros(LANES));
    code.loadAddress(end, new Memory(first, stretch, 0, 0));
    int loop = out.whileBelow(first, end);
    for (int turn = 0; turn < LANES; turn++) {
      code.loadAddress(row, turn == 0 ? at(first, 0) : new Memory(row, stretch, 0, 0));
      code.loadInt(bin, narrow(bins, row));
      code.loadInt(RESULT, narrow(byBin, bin));
      if (scatters) {
        code.storeInt(narrow(rows, RESULT), row);
      }
      code.add(register(RESULT), 1);
      code.storeInt(narrow(byBin, bin), RESULT);
    }
    out.repeat(loop, first, 1, end);
  }
}
