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
  private static final int SHORTEST_SHARED = 256;

  private final Windows windows;
  private final RangeFilter filter;
  private final GiantFilter giantFilter;
  private final boolean vector;
  private double[][] anchors = {};
  private int[] list = {};

  ListBuilder(Grid grid, boolean vector) {
    this.windows = new Windows(grid);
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
    int count = Math.ceilDiv(to - from, Simd.WIDTH);
    blocks.begin(from, count);
    windows.start(anchors[0], reach, from);
    boolean warm = vector && WARM_UP.warm();
    long start = System.nanoTime();
    long candidates = 0;
    int length = 0;
    for (int block = 0; block < count; block++) {
      int first = from + block * Simd.WIDTH;
      int end = Math.min(to, first + Simd.WIDTH);
      blocks.starts[block] = length;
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
      blocks.ends[block] = length;
      length = shareIfRepeated(blocks, block);
    }
    if (warm && (sizes == null || sizes.giants.size() == 0)) {
      WARM_UP.vectorTook(System.nanoTime() - start, candidates);
    }
    if (blocks.rows.length < length || blocks.rows.length > 4L * length + 1024) {
      blocks.rows = new int[IntList.roomy(length)];
    }
    System.arraycopy(list, 0, blocks.rows, 0, length);
  }

  /**
   * Where all are within range of all, each block has the list of the one before, and a copy for
   * each would take memory by the square of the count. Returns where the next list starts.
   */
  private int shareIfRepeated(NeighbourBlocks blocks, int block) {
    int start = blocks.starts[block];
    int end = blocks.ends[block];
    if (end - start >= SHORTEST_SHARED
        && block > 0
        && Arrays.equals(list, blocks.starts[block - 1], start, list, start, end)) {
      blocks.starts[block] = blocks.starts[block - 1];
      blocks.ends[block] = start;
    }
    return blocks.ends[block];
  }

  /** How far apart two surfaces may be and yet be listed, with a margin for a giant's rounding. */
  static double slack(Sizes sizes, double usualReach) {
    return usualReach - 2 * sizes.usual + 1e-9 * sizes.largest;
  }

  /** Returns whether the block holds a giant or is near one. */
  private boolean gatherWithGiants(Sizes sizes, double usualReach, int from, int to) {
    double own = GiantFilter.largestRadius(sizes, from, to);
    double needed = own > sizes.usual ? own + sizes.usual + slack(sizes, usualReach) : usualReach;
    if (needed != windows.reach()) {
      windows.start(anchors[0], needed, from);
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

  private void gather(int from, int to) {
    filter.start(anchors, from, to, windows.reach());
    windows.gather(filter, from, to);
  }
}
