package dev.mote.core.space;

import dev.mote.core.particles.IntList;
import dev.mote.kernel.NeighbourBlocks;
import dev.mote.kernel.Simd;
import dev.mote.kernel.WarmUp;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One thread's builder of neighbour lists. A block's candidates are the sites in a window along x
 * of each pencil around its own.
 */
final class ListBuilder {
  private static final WarmUp WARM_UP = new WarmUp();

  /** A window takes a bucket of up to this many sites without a search. */
  private static final int MOST_TAKEN_WHOLE = 8;

  private final Grid grid;
  private final RangeFilter filter;
  private final GiantFilter giantFilter;
  private final boolean vector;
  private double[][] anchors = {};
  private double reach;
  private int pencil;
  private int[] list = {};

  private int windows;
  private int[] around = new int[16];
  private double[] halfLengths = new double[16];

  ListBuilder(Grid grid, boolean vector) {
    this.grid = grid;
    this.filter = new RangeFilter(grid);
    this.giantFilter = new GiantFilter(grid, filter);
    this.vector = vector && Simd.AVAILABLE;
  }

  /** With sizes, the reach is that of two usual particles in contact. */
  void build(
      NeighbourBlocks blocks,
      double[][] anchors,
      double reach,
      @Nullable Sizes sizes,
      int from,
      int to) {
    this.anchors = anchors;
    this.reach = reach;
    int count = Math.ceilDiv(to - from, Simd.WIDTH);
    if (blocks.starts.length <= count) {
      blocks.starts = new int[count + 1];
    }
    blocks.firstRow = from;
    int found = Arrays.binarySearch(grid.firstRows, 0, grid.pencils, from);
    pencil = found < 0 ? -found - 2 : found;
    enterPencilOf(from);
    boolean warm = vector && WARM_UP.warm();
    long start = System.nanoTime();
    long candidates = 0;
    int length = 0;
    for (int block = 0; block < count; block++) {
      int first = from + block * Simd.WIDTH;
      int end = Math.min(to, first + Simd.WIDTH);
      boolean giants = false;
      if (sizes == null || sizes.giants.size() == 0) {
        gather(first, end);
      } else {
        giants = gatherWithGiants(sizes, reach, first, end);
      }
      if (list.length < length + filter.candidates + RangeFilter.OVERRUN) {
        list =
            Arrays.copyOf(
                list, Math.multiplyExact(2, length + filter.candidates + RangeFilter.OVERRUN));
      }
      if (sizes != null && giants) {
        length = giantFilter.select(sizes, anchors, first, end, slack(sizes, reach), list, length);
      } else {
        length = warm ? VectorRangeFilter.select(filter, list, length) : selectWhileCold(length);
      }
      candidates += filter.candidates;
      blocks.starts[block + 1] = length;
    }
    if (warm && (sizes == null || sizes.giants.size() == 0)) {
      WARM_UP.vectorTook(System.nanoTime() - start, candidates);
    }
    if (blocks.rows.length < length || blocks.rows.length > 4L * length + 1024) {
      blocks.rows = new int[IntList.roomy(length + length / 16)];
    }
    System.arraycopy(list, 0, blocks.rows, 0, length);
  }

  /** How far apart two surfaces may be and yet be listed, with a margin for a giant's rounding. */
  private static double slack(Sizes sizes, double usualReach) {
    return usualReach - 2 * sizes.usual + 1e-9 * sizes.largest;
  }

  /** Returns whether the block holds a giant or is near one. */
  private boolean gatherWithGiants(Sizes sizes, double usualReach, int from, int to) {
    double own = GiantFilter.largestRadius(sizes, from, to);
    double needed = own > sizes.usual ? own + sizes.usual + slack(sizes, usualReach) : usualReach;
    if (needed != reach) {
      reach = needed;
      enterPencilOf(from);
    }
    gather(from, to);
    return giantFilter.addGiants(sizes, anchors, from, to, own + slack(sizes, usualReach));
  }

  private int selectWhileCold(int length) {
    long start = System.nanoTime();
    if (vector && WARM_UP.tryVector()) {
      int longer = VectorRangeFilter.select(filter, list, length);
      WARM_UP.vectorTook(System.nanoTime() - start, filter.candidates);
      return longer;
    }
    int longer = filter.select(list, length);
    WARM_UP.scalarTook(System.nanoTime() - start, filter.candidates);
    return longer;
  }

  /** Hands the filter a block's candidates. A block may run on from one pencil into the next. */
  private void gather(int from, int to) {
    filter.start(anchors, from, to, reach);
    for (int row = from; row < to; ) {
      if (grid.firstRows[pencil + 1] <= row) {
        enterPencilOf(row);
      }
      int end = Math.min(to, grid.firstRows[pencil + 1]);
      addWindows(anchors[0][row], anchors[0][end - 1]);
      if (end == to && row > from) {
        filter.merge();
      }
      row = end;
    }
  }

  private void addWindows(double least, double most) {
    for (int window = 0; window < windows; window++) {
      double low = least - halfLengths[window];
      double high = most + halfLengths[window];
      int first = grid.bucketAt(around[window], low);
      int last = grid.bucketAt(around[window], high);
      filter.add(
          isCrowded(first) ? firstFrom(first, low) : grid.buckets[first],
          isCrowded(last) ? firstFrom(last, Math.nextUp(high)) : grid.buckets[last + 1]);
    }
  }

  private boolean isCrowded(int bucket) {
    return grid.buckets[bucket + 1] - grid.buckets[bucket] > MOST_TAKEN_WHOLE;
  }

  /** The first site of a bucket that is not below x, or else the one after its last. */
  private int firstFrom(int bucket, double x) {
    int low = grid.buckets[bucket];
    int high = grid.buckets[bucket + 1];
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (anchors[0][grid.rows[middle]] < x) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private void enterPencilOf(int row) {
    while (grid.firstRows[pencil + 1] <= row) {
      pencil++;
    }
    double[] extents = grid.extents;
    boolean solid = grid.dimensions == 3;
    int firstY = grid.pencilAt(1, extents[4 * pencil] - reach);
    int lastY = grid.pencilAt(1, extents[4 * pencil + 1] + reach);
    int firstZ = solid ? grid.pencilAt(2, extents[4 * pencil + 2] - reach) : 0;
    int lastZ = solid ? grid.pencilAt(2, extents[4 * pencil + 3] + reach) : 0;
    windows = 0;
    int other = grid.pencilFrom(Grid.key(firstY, firstZ));
    while (other < grid.pencils && grid.keys[other] <= Grid.key(lastY, lastZ)) {
      int y = (int) grid.keys[other];
      int z = (int) ((grid.keys[other] - y) >> 32);
      if (y < firstY || y > lastY) {
        other = grid.pencilFrom(Grid.key(firstY, y < firstY ? z : z + 1));
      } else {
        openWindow(other++);
      }
    }
  }

  private void openWindow(int other) {
    double across = gap(other, 0) / reach;
    double above = grid.dimensions == 3 ? gap(other, 2) / reach : 0;
    double left = 1 - across * across - above * above;
    if (left < 0) {
      return;
    }
    if (windows == around.length) {
      around = Arrays.copyOf(around, 2 * windows);
      halfLengths = Arrays.copyOf(halfLengths, 2 * windows);
    }
    around[windows] = other;
    halfLengths[windows++] = reach * Math.sqrt(left);
  }

  /** The empty space between this pencil's sites and another's, along y (0) or z (2). */
  private double gap(int other, int side) {
    double[] extents = grid.extents;
    double after = extents[4 * other + side] - extents[4 * pencil + side + 1];
    double before = extents[4 * pencil + side] - extents[4 * other + side + 1];
    return Math.max(0, Math.max(after, before));
  }
}
