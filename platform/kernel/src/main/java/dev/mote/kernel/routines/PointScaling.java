package dev.mote.kernel.routines;

import static dev.mote.kernel.backend.x86.assembler.Operand.number;
import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCVTPD2PS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMAXPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMINPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_LOAD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_STORE;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMULPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VSUBPD;
import static dev.mote.kernel.call.Blocks.WIDTH;
import static dev.mote.kernel.routines.RoutineWriter.narrow;
import static dev.mote.kernel.routines.RoutineWriter.word;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a sieve its points, as the sites have them. */
public final class PointScaling extends Routine {
  private static final int LANES = 4;

  /** Places among the numbers, and the vectors that they fill. The first three are the origin. */
  private static final int SCALE = 3;

  private static final int FURTHEST = 4;
  private static final int NEGATIVE_FURTHEST = 5;
  private static final int VALUE = 6;

  private static final @Nullable MemorySegment[] VARIANTS = new MemorySegment[4];

  private final SortedSites grid;
  private final double[] numbers = new double[VALUE];

  public PointScaling(SortedSites grid, boolean machineCode) {
    super(VARIANTS, machineCode);
    this.grid = grid;
    numbers[FURTHEST] = SortedSites.FURTHEST_SCALED;
    numbers[NEGATIVE_FURTHEST] = -SortedSites.FURTHEST_SCALED;
  }

  /** Takes some rows, whose points are by axis. A short last block repeats its last point. */
  public void fill(SiteSieve sieve, double[][] points, int from, int to) {
    int count = to - from;
    int whole = 0;
    Objects.checkIndex(count - 1, SiteSieve.POINTS);
    if (count >= FEWEST_ITEMS && choose(grid.dimensions)) {
      whole = count - count % LANES;
      for (int axis = 0; axis < grid.dimensions; axis++) {
        Objects.checkFromToIndex(from, to, points[axis].length);
        numbers[axis] = grid.origin[axis];
        pass(axis, points[axis]);
      }
      numbers[SCALE] = grid.scale;
      pass(3, numbers);
      pass(4, sieve.points);
      call(0, whole, from);
    }
    for (int axis = 0, end = Math.ceilDiv(count, WIDTH) * WIDTH; axis < grid.dimensions; axis++) {
      double[] along = points[axis];
      for (int i = whole; i < end; i++) {
        sieve.points[axis * SiteSieve.POINTS + i] =
            grid.scaled(axis, along[Math.min(from + i, to - 1)]);
      }
    }
  }

  @Override
  void write(RoutineWriter out, int dimensions) {
    int index = word(0);
    int[] sources = {out.array(0), out.array(1), out.array(2)};
    out.broadcastAll(0, out.array(3), VALUE);
    int target = out.array(4);
    for (int source : sources) {
      out.code.loadAddress(source, number(source, word(2)));
    }
    int loop = out.whileBelow(index, word(1));
    for (int axis = 0; axis < dimensions; axis++) {
      out.ymm(VMOVUPD_LOAD, VALUE, 0, number(sources[axis], index));
      writeScaling(out, VALUE, axis, SCALE);
      out.xmm(
          VMOVUPD_STORE,
          VALUE,
          0,
          narrow(target, index).plus(axis * SiteSieve.POINTS * Float.BYTES));
    }
    out.repeat(loop, index, LANES, word(1));
  }

  /**
   * Writes {@link SortedSites#scaled} for four doubles. The two vectors after that of the scale
   * have the most and the least result.
   */
  static void writeScaling(RoutineWriter out, int value, int origin, int scale) {
    out.ymm(VSUBPD, value, value, register(origin));
    out.ymm(VMULPD, value, value, register(scale));
    out.ymm(VMINPD, value, scale + 1, register(value));
    out.ymm(VMAXPD, value, scale + 2, register(value));
    out.ymm(VCVTPD2PS, value, 0, register(value));
  }
}
