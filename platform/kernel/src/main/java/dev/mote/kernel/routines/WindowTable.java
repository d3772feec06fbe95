package dev.mote.kernel.routines;

import static dev.mote.kernel.backend.x86.assembler.Operand.at;
import static dev.mote.kernel.backend.x86.assembler.Operand.number;
import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VADDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCVTTPD2DQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMAXPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMINPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVHPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVSD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_STORE;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMULPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VROUNDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VSUBPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VXORPD;
import static dev.mote.kernel.call.Blocks.WIDTH;
import static dev.mote.kernel.routines.RoutineWriter.RESULT;
import static dev.mote.kernel.routines.RoutineWriter.narrow;
import static dev.mote.kernel.routines.RoutineWriter.word;

import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Assembler.When;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The pencils around one pencil, and the window along x of each that a block may reach. */
public final class WindowTable extends Routine {
  /** A shorter window takes the buckets at its ends whole, without a search. A power of two. */
  private static final int TRIMMED = 64;

  /** For fewer windows in all, Java takes less time than a call. */
  private static final int FEWEST_WINDOWS = 24;

  /** Each pencil has pairs of numbers, of which the first is for a window's start. */
  private static final int HALF_LENGTH = 0;

  private static final int LEAST_X = 2;
  private static final int DENSITY = 4;
  private static final int LAST_BUCKET = 6;
  private static final int FIRST_BUCKET = 8;
  private static final int STRIDE = 10;

  /** Places in the state. Two ints for the buckets follow, and two that mean nothing. */
  private static final int QUEUED = 0;

  private static final int CANDIDATES = 1;
  private static final int LENGTH = 2;
  private static final int BUCKETS = 4;

  private static final @Nullable MemorySegment[] VARIANTS = new MemorySegment[1];

  private final SortedSites grid;
  private final int[] state = new int[BUCKETS + 4];
  private double[] table = {};
  private int count;

  /** Whether a window of this pencil has been long enough to trim, which only Java does. */
  private boolean trims;

  public WindowTable(SortedSites grid, boolean machineCode) {
    super(VARIANTS, machineCode);
    this.grid = grid;
  }

  public void clear() {
    count = 0;
    trims = false;
  }

  public int count() {
    return count;
  }

  /** Adds a pencil that has sites, with how far along x the reach goes in it. */
  public void add(int pencil, double halfLength) {
    int at = STRIDE * count++;
    if (table.length == at) {
      table = Arrays.copyOf(table, 2 * at + 32 * STRIDE);
    }
    int first = grid.firstSites[pencil];
    for (int end = 0; end < 2; end++) {
      table[at + HALF_LENGTH + end] = end == 0 ? -halfLength : halfLength;
      table[at + LEAST_X + end] = grid.bucketScales[2 * pencil];
      table[at + DENSITY + end] = grid.bucketScales[2 * pencil + 1];
      table[at + LAST_BUCKET + end] = grid.firstSites[pencil + 1] - first - 1;
      table[at + FIRST_BUCKET + end] = first + end;
    }
  }

  /**
   * The sites of one window around a stretch of x: the first in the upper half, and the one after
   * the last in the lower.
   */
  public long sites(int window, double[] x, double least, double most) {
    int at = STRIDE * window;
    double low = least + table[at + HALF_LENGTH];
    double high = most - table[at + HALF_LENGTH];
    int first = bucketAt(at, low);
    int last = bucketAt(at, high);
    int from = grid.buckets[first];
    int to = grid.buckets[last + 1];
    if (to - from >= TRIMMED) {
      trims = true;
      from = firstFrom(first, x, low);
      to = firstFrom(last, x, Math.nextUp(high));
    }
    return (long) from << 32 | to;
  }

  private int bucketAt(int at, double x) {
    int bucket = (int) ((x - table[at + LEAST_X]) * table[at + DENSITY]);
    return (int) table[at + FIRST_BUCKET]
        + Math.max(0, Math.min(bucket, (int) table[at + LAST_BUCKET]));
  }

  /** The first site of a bucket that is not below a limit, or else the one after its last. */
  private int firstFrom(int bucket, double[] x, double limit) {
    int low = grid.buckets[bucket];
    int high = grid.buckets[bucket + 1];
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (x[grid.rows[middle]] < limit) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /**
   * Gives a sieve the windows of some whole blocks of the pencil, which count from a first row. It
   * takes one block, or several if their windows are short, and returns the first that is left.
   */
  public int enqueue(SiteSieve sieve, double[] x, int firstRow, int from, int to) {
    int end = Math.min(to, from + MOST_ITEMS / (TRIMMED * Math.max(1, count)));
    int windows = (end - from) * count;
    if (windows >= FEWEST_WINDOWS && !trims && choose(0)) {
      Objects.checkFromToIndex(firstRow + from * WIDTH, firstRow + end * WIDTH, x.length);
      sieve.reserveRuns(windows);
      state[QUEUED] = sieve.queued;
      state[CANDIDATES] = sieve.candidates;
      state[LENGTH] = STRIDE * count;
      pass(0, state);
      pass(1, table);
      pass(2, x);
      pass(3, grid.buckets);
      pass(4, sieve.queue);
      int next = call(from * WIDTH, end * WIDTH, firstRow) / WIDTH;
      sieve.queued = state[QUEUED];
      sieve.candidates = state[CANDIDATES];
      if (next > from) {
        return next;
      }
    }
    int first = firstRow + from * WIDTH;
    for (int window = 0; window < count; window++) {
      long sites = sites(window, x, x[first], x[first + WIDTH - 1]);
      sieve.enqueue((int) (sites >>> 32), (int) sites, from);
    }
    return from + 1;
  }

  /** It goes by each block's first point, and returns that of a block with a window to trim. */
  @Override
  void write(RoutineWriter out, int variant) {
    Assembler code = out.code;
    int point = word(0);
    int header = out.array(0);
    int x = out.array(2);
    int buckets = out.array(3);
    int queue = out.array(4);
    int window = out.spare();
    int end = out.spare();
    int queued = out.spare();
    int candidates = out.spare();
    int sizes = out.spare();
    int site = out.spare();
    int size = out.spare();
    int zero = 2;
    code.loadAddress(x, number(x, word(2)));
    code.loadInt(queued, at(header, QUEUED * Integer.BYTES));
    code.loadInt(candidates, at(header, CANDIDATES * Integer.BYTES));
    code.loadInt(end, at(header, LENGTH * Integer.BYTES));
    code.loadAddress(end, number(out.array(1, window), end));
    out.ymm(VXORPD, zero, zero, register(zero));
    code.set(register(word(2)), TRIMMED);

    int blocks = out.whileBelow(point, word(1));
    out.xmm(VMOVSD, 0, 0, number(x, point));
    out.xmm(VMOVHPD, 0, 0, number(x, point).plus((WIDTH - 1) * Double.BYTES));
    code.set(register(sizes), 0);
    int windows = out.whileBelow(out.array(1, window), end);
    writeBuckets(out, window, zero, at(header, BUCKETS * Integer.BYTES));
    code.loadInt(site, at(header, BUCKETS * Integer.BYTES));
    code.loadInt(size, at(header, (BUCKETS + 1) * Integer.BYTES));
    code.loadInt(site, narrow(buckets, site));
    code.loadInt(size, narrow(buckets, size));
    code.loadAddress(RESULT, at(queued, SiteSieve.RUN));
    code.storeInt(narrow(queue, queued), site);
    code.storeInt(narrow(queue, queued).plus(2 * Integer.BYTES), point);
    code.subtract(size, register(site));
    code.storeInt(narrow(queue, queued).plus(Integer.BYTES), size);
    code.moveIf(When.NOT_ZERO, queued, register(RESULT));
    code.or(sizes, register(size));
    out.addTo(candidates, size);
    out.repeat(windows, window, STRIDE * Double.BYTES, end);
    code.compare(sizes, register(word(2)));
    int tooLong = code.jump(When.NOT_LESS);
    code.storeInt(at(header, QUEUED * Integer.BYTES), queued);
    code.storeInt(at(header, CANDIDATES * Integer.BYTES), candidates);
    out.repeat(blocks, point, WIDTH, word(1));
    code.land(tooLong);
    code.load(RESULT, register(point));
  }

  /** From a block's least and most x in the first vector: a window's first bucket, and its end. */
  private static void writeBuckets(RoutineWriter out, int window, int zero, Memory target) {
    out.xmm(VADDPD, 1, 0, at(window, HALF_LENGTH * Double.BYTES));
    out.xmm(VSUBPD, 1, 1, at(window, LEAST_X * Double.BYTES));
    out.xmm(VMULPD, 1, 1, at(window, DENSITY * Double.BYTES));
    out.xmm(VMAXPD, 1, 1, register(zero));
    out.xmm(VMINPD, 1, 1, at(window, LAST_BUCKET * Double.BYTES));
    out.xmm(VROUNDPD, 1, 0, register(1));
    out.code.emit(RoutineWriter.DOWN);
    out.xmm(VADDPD, 1, 1, at(window, FIRST_BUCKET * Double.BYTES));
    out.xmm(VCVTTPD2DQ, 1, 0, register(1));
    out.xmm(VMOVUPD_STORE, 1, 0, target);
  }
}
