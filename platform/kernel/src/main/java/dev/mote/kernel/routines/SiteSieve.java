package dev.mote.kernel.routines;

import static dev.mote.kernel.backend.x86.assembler.Operand.at;
import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VFMADD231PS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMINPS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_LOAD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMULPS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VSUBPS;
import static dev.mote.kernel.call.Blocks.WIDTH;
import static dev.mote.kernel.routines.RoutineWriter.RESULT;
import static dev.mote.kernel.routines.RoutineWriter.narrow;
import static dev.mote.kernel.routines.RoutineWriter.word;

import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Assembler.When;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.cpu.Simd;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Picks from runs of sites those within reach of any point of a block, and lists their rows. The
 * runs of many blocks wait in a queue, so that a single loop with no branch takes them all.
 */
public final class SiteSieve extends Routine {
  /** How far it may read past the last site, and write past the end of the list. */
  public static final int OVERRUN = 16;

  /** The most points that the blocks of one list may have. */
  static final int POINTS = 512;

  /** The ints of a run: its first site, its length and its block's first point. */
  static final int RUN = 3;

  /** The floats in a vector. */
  private static final int PIECE = 2 * WIDTH;

  private static final @Nullable MemorySegment[] VARIANTS = new MemorySegment[4];

  /**
   * The x of the blocks' points, then y, then z. After them come a vector of squared reaches and
   * one of zeros, from which the code cuts limits that no site beyond a run's end is within.
   */
  final float[] points = new float[3 * POINTS + 2 * PIECE];

  int[] queue = new int[64 * RUN];
  int queued;
  int candidates;

  /**
   * In Java, for each candidate of one block: its point by axis, and its least squared distance.
   */
  private final float[][] staged = new float[3][0];

  private float[] squares = {};

  /** The chosen rows. */
  public int[] list = {};

  public int length;

  public SiteSieve(boolean machineCode) {
    super(VARIANTS, machineCode);
  }

  /** Empties the list. */
  public void start(float squaredReach) {
    Arrays.fill(points, 3 * POINTS, 3 * POINTS + PIECE, squaredReach);
    length = 0;
    queued = 0;
    candidates = 0;
  }

  /** The sites that are waiting. */
  public int candidates() {
    return candidates;
  }

  /** Adds a run, which may be empty. Blocks must come in order. */
  public void enqueue(int from, int to, int block) {
    reserveRuns(1);
    queue[queued] = from;
    queue[queued + 1] = to - from;
    queue[queued + 2] = block * WIDTH;
    queued += RUN & ((from - to) >> 31);
    candidates += to - from;
  }

  void reserveRuns(int more) {
    if (queue.length < queued + RUN * more) {
      queue = Arrays.copyOf(queue, 2 * (queued + RUN * more));
    }
  }

  /** Makes sure that the list has room for some more rows. */
  public void reserve(int more) {
    if (list.length < length + more + OVERRUN) {
      list = Arrays.copyOf(list, Math.multiplyExact(2, length + more + OVERRUN));
    }
  }

  /**
   * Appends those of the waiting sites that are chosen, and sets the end of each block that had any
   * waiting. Sites have coordinates by axis, and rows.
   */
  public void flush(float[][] sites, int dimensions, int[] rows, int[] ends) {
    reserve(candidates);
    if (queued > 0 && choose(dimensions)) {
      pass(0, queue);
      pass(1, rows);
      pass(2, points);
      pass(3, list);
      pass(4, ends);
      pass(5, LanePatterns.ALL);
      for (int axis = 0; axis < dimensions; axis++) {
        pass(6 + axis, sites[axis]);
      }
      length = call(queued, length, 0);
    } else {
      for (int run = 0; run < queued; ) {
        int first = queue[run + 2];
        int count = 0;
        for (; run < queued && queue[run + 2] == first; run += RUN) {
          stage(sites, dimensions, rows, run, count);
          count += queue[run + 1];
        }
        sift(dimensions == 3, first, count);
        ends[first / WIDTH] = length;
      }
    }
    queued = 0;
    candidates = 0;
  }

  /** Puts a run after a block's earlier ones, with its rows at the end of the list. */
  private void stage(float[][] sites, int dimensions, int[] rows, int run, int at) {
    int size = queue[run + 1];
    if (squares.length < at + size) {
      squares = new float[2 * (at + size)];
      Arrays.setAll(staged, axis -> Arrays.copyOf(staged[axis], squares.length));
    }
    for (int axis = 0; axis < dimensions; axis++) {
      System.arraycopy(sites[axis], queue[run], staged[axis], at, size);
    }
    System.arraycopy(rows, queue[run], list, length + at, size);
  }

  private void sift(boolean solid, int first, int count) {
    float[] least = squares;
    Arrays.fill(least, 0, count, Float.POSITIVE_INFINITY);
    Arrays.fill(staged[2], 0, solid ? 0 : count, 0);
    for (int point = first; point < first + WIDTH; point++) {
      float z = solid ? points[2 * POINTS + point] : 0;
      lower(least, staged, points[point], points[POINTS + point], z, count);
    }
    // Floats that are not negative order as their bits do.
    int limit = Float.floatToRawIntBits(points[3 * POINTS]);
    int[] rows = list;
    int start = length;
    int next = start;
    for (int i = 0; i < count; i++) {
      rows[next] = rows[start + i];
      next += (Float.floatToRawIntBits(least[i]) - limit) >>> 31;
    }
    length = next;
  }

  /** The JVM makes vector code of this loop. */
  private static void lower(float[] least, float[][] sites, float x, float y, float z, int count) {
    float[] xs = sites[0];
    float[] ys = sites[1];
    float[] zs = sites[2];
    for (int i = 0; i < count; i++) {
      float dx = xs[i] - x;
      least[i] = Math.min(least[i], plusSquare(plusSquare(dx * dx, ys[i] - y), zs[i] - z));
    }
  }

  static float plusSquare(float sum, float value) {
    return Simd.FUSED ? Math.fma(value, value, sum) : sum + value * value;
  }

  /** Each round takes a vector of sites. The variant is the number of dimensions. */
  @Override
  void write(RoutineWriter out, int dimensions) {
    Assembler code = out.code;
    int queueEnd = word(0);
    int taken = word(2);
    code.load(RESULT, register(word(1)));
    int run = out.array(0, word(1));
    int rows = out.array(1);
    int own = out.array(2);
    int chosen = out.array(3);
    int ends = out.array(4);
    int patterns = out.array(5);
    int[] sites = {out.array(6), out.array(7), out.array(8)};
    int index = out.spare();
    int left = out.spare();
    int bits = out.spare();
    int rowVector = 3;
    int least = 4;
    code.loadAddress(queueEnd, narrow(run, queueEnd));

    int loop = out.whileBelow(run, queueEnd);
    code.loadInt(index, at(run, 0));
    out.addTo(index, taken);
    for (int axis = 0; axis < dimensions; axis++) {
      out.full(VMOVUPD_LOAD, axis, 0, narrow(sites[axis], index));
    }
    out.full(VMOVUPD_LOAD, rowVector, 0, narrow(rows, index));
    code.loadInt(index, at(run, 2 * Integer.BYTES));
    writeLeastSquare(out, dimensions, narrow(own, index), least);

    // Now left is how many lanes are past the run's end, which is negative if it goes on.
    code.loadAddress(left, at(taken, PIECE));
    code.loadInt(bits, at(run, Integer.BYTES));
    code.load(taken, register(left));
    code.subtract(left, register(bits));
    code.set(register(bits), 0);
    code.moveIf(When.NOT_LESS, taken, register(bits));
    code.moveIf(When.LESS, left, register(bits));
    code.loadAddress(bits, at(run, RUN * Integer.BYTES));
    code.moveIf(When.NOT_LESS, run, register(bits));

    Memory limits = narrow(own, left).plus(3 * POINTS * Float.BYTES);
    out.less(bits, least, limits);
    out.packFull(narrow(chosen, RESULT), rowVector, bits, patterns);
    out.addCount(RESULT, bits);
    code.shift(index, -Integer.numberOfTrailingZeros(WIDTH));
    code.storeInt(narrow(ends, index), RESULT);
    out.repeat(loop, run, 0, queueEnd);
  }

  /** The sites are in the first vectors. It overwrites the two after the target. */
  private static void writeLeastSquare(
      RoutineWriter out, int dimensions, Memory block, int target) {
    int difference = target + 1;
    for (int lane = 0; lane < WIDTH; lane++) {
      int squared = lane == 0 ? target : target + 2;
      for (int axis = 0; axis < dimensions; axis++) {
        out.withBroadcast(
            VSUBPS, difference, axis, block.plus((axis * POINTS + lane) * Float.BYTES));
        out.full(axis == 0 ? VMULPS : VFMADD231PS, squared, difference, register(difference));
      }
      if (lane > 0) {
        out.full(VMINPS, target, target, register(squared));
      }
    }
  }
}
