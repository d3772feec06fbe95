package dev.mote.kernel.routines;

import static dev.mote.kernel.backend.x86.assembler.Operand.at;
import static dev.mote.kernel.backend.x86.assembler.Operand.number;
import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VADDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VANDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VBROADCASTSD_VEX;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCMPPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMAXPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVMSKPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_LOAD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_STORE;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMULPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VSUBPD;

import dev.mote.kernel.backend.x86.assembler.Assembler;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the largest squared length among the vectors of some rows, such as their velocities or
 * their ways from their anchors. Rows beyond a limit, or with NaN, are listed and do not count.
 */
public final class LongestVector extends Routine {
  private static final int LANES = 4;
  private static final int ROWS_IN_A_CALL = 1 << 12;

  /** The bits of a variant. */
  private static final int SOLID = 1;

  private static final int BETWEEN = 2;

  private static final @Nullable MemorySegment[] VARIANTS = new MemorySegment[4];

  /** The rows beyond the limit. */
  public int[] beyond = {};

  public int beyondCount;

  private int dimensions;

  /** Each lane's largest square, and then the limit. */
  private final double[] numbers = new double[LANES + 1];

  /** The first row of each group of lanes with one beyond the limit. */
  private int[] groups = {};

  public LongestVector(boolean machineCode) {
    super(VARIANTS, machineCode);
  }

  /** Forgets all rows so far. */
  public void start(int dimensions, double squaredLimit) {
    this.dimensions = dimensions;
    for (int lane = 0; lane < LANES; lane++) {
      numbers[lane] = 0;
    }
    numbers[LANES] = squaredLimit;
    beyondCount = 0;
  }

  public double squared() {
    return Math.max(Math.max(numbers[0], numbers[1]), Math.max(numbers[2], numbers[3]));
  }

  /** Takes the vectors from some origins, or else from 0, to some points. Both are by axis. */
  public void add(double[][] points, double @Nullable [][] origins, int from, int to) {
    int row = from;
    int variant = (dimensions == 3 ? SOLID : 0) | (origins == null ? 0 : BETWEEN);
    if (to - from >= FEWEST_ITEMS && choose(variant)) {
      groups = groups.length == 0 ? new int[ROWS_IN_A_CALL / LANES] : groups;
      pass(0, numbers);
      pass(1, groups);
      for (int axis = 0; axis < dimensions; axis++) {
        Objects.checkFromToIndex(from, to, points[axis].length);
        pass(2 + axis, points[axis]);
        if (origins != null) {
          Objects.checkFromToIndex(from, to, origins[axis].length);
          pass(5 + axis, origins[axis]);
        }
      }
      while (to - row >= LANES) {
        int end = row + (Math.min(to - row, ROWS_IN_A_CALL) & -LANES);
        for (int i = 0, count = call(row, end, 0); i < count; i++) {
          addEach(points, origins, groups[i], groups[i] + LANES);
        }
        row = end;
      }
    }
    addEach(points, origins, row, to);
  }

  private void addEach(double[][] points, double @Nullable [][] origins, int from, int to) {
    double[] x = points[0];
    double[] y = points[1];
    double[] z = points[dimensions - 1];
    double limit = numbers[LANES];
    double most = numbers[0];
    for (int row = from; row < to; row++) {
      double dx = origins == null ? x[row] : x[row] - origins[0][row];
      double dy = origins == null ? y[row] : y[row] - origins[1][row];
      double dz = dimensions == 2 ? 0 : origins == null ? z[row] : z[row] - origins[2][row];
      double squared = dx * dx + dy * dy + dz * dz;
      if (!(squared <= limit)) {
        beyond = beyondCount < beyond.length ? beyond : Arrays.copyOf(beyond, 2 * beyondCount + 64);
        beyond[beyondCount++] = row;
      } else if (squared > most) {
        most = squared;
      }
    }
    numbers[0] = most;
  }

  @Override
  void write(RoutineWriter out, int variant) {
    Assembler code = out.code;
    int row = RoutineWriter.word(0);
    int end = RoutineWriter.word(1);
    int bits = RoutineWriter.word(2);
    int state = out.array(0);
    int listed = out.array(1);
    int[] points = {out.array(2), out.array(3), out.array(4)};
    int[] origins = {out.array(5), out.array(6), out.array(7)};
    int most = 0;
    int limit = 1;
    int sum = 2;
    int other = 3;
    code.set(register(RoutineWriter.RESULT), 0);
    out.ymm(VMOVUPD_LOAD, most, 0, at(state, 0));
    out.ymm(VBROADCASTSD_VEX, limit, 0, at(state, LANES * Double.BYTES));
    int loop = out.whileBelow(row, end);
    for (int axis = 0; axis < 2 + (variant & SOLID); axis++) {
      int square = axis == 0 ? sum : other;
      out.prefetch(row, points[axis]);
      out.ymm(VMOVUPD_LOAD, square, 0, number(points[axis], row));
      if ((variant & BETWEEN) != 0) {
        out.prefetch(row, origins[axis]);
        out.ymm(VSUBPD, square, square, number(origins[axis], row));
      }
      out.ymm(VMULPD, square, square, register(square));
      if (axis > 0) {
        out.ymm(VADDPD, sum, sum, register(square));
      }
    }
    out.ymm(VCMPPD, other, sum, register(limit));
    code.emit(RoutineWriter.AT_MOST);
    out.ymm(VANDPD, sum, sum, register(other));
    out.ymm(VMAXPD, most, most, register(sum));
    out.ymm(VMOVMSKPD, bits, 0, register(other));
    // The group stays in the list unless all its bits are set, which alone carries into a fifth.
    code.storeInt(RoutineWriter.narrow(listed, RoutineWriter.RESULT), row);
    code.add(register(bits), 1);
    code.shift(bits, -LANES);
    code.add(register(RoutineWriter.RESULT), 1);
    code.subtract(RoutineWriter.RESULT, register(bits));
    out.repeat(loop, row, LANES, end);
    out.ymm(VMOVUPD_STORE, most, 0, at(state, 0));
  }
}
