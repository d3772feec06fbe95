package dev.mote.core.neighbours.grid;

import dev.mote.kernel.call.Blocks;
import dev.mote.kernel.call.NeighbourBlocks;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One thread's builder of neighbour lists. A block's candidates are the sites in a window along x
 * of each pencil around its own.
 */
public final class ListBuilder {
  /** The candidates that may wait for the filter, and those of a block whose list may be shared. */
  private static final int MOST_WAITING = 8192;

  private static final int FEWEST_SHARED = 1024;

  private final Stretches found = new Stretches();
  private final PencilGrid grid;
  private final Windows windows;
  private final RangeFilter filter;

  private double[][] anchors = {};

  /** A block with none of these rows gets an empty list. */
  private final IntPredicate wanted;

  /** The blocks before this one have their lists. */
  private int finished;

  public ListBuilder(PencilGrid grid, boolean vector) {
    this(grid, vector, _ -> true);
  }

  public ListBuilder(PencilGrid grid, boolean vector, IntPredicate wanted) {
    this.wanted = wanted;
    this.grid = grid;
    this.windows = new Windows(grid);
    this.filter = new RangeFilter(grid, vector);
  }

  /** With sizes, the reach is that of two usual particles in contact. */
  public void build(
      NeighbourBlocks blocks,
      double[][] anchors,
      double reach,
      @Nullable ContactSizes sizes,
      int from,
      int to) {
    this.anchors = anchors;
    int count = Math.ceilDiv(to - from, Blocks.WIDTH);
    blocks.begin(from, count);
    windows.start(anchors[0], reach, from);
    filter.start(anchors, from, to, reach, grid.extent(anchors[0], from, to), blocks.ends);
    finished = 0;
    for (int block = 0; block < count; block++) {
      int first = from + block * Blocks.WIDTH;
      int end = Math.min(to, first + Blocks.WIDTH);
      found.clear();
      if (sizes == null || sizes.giants.isEmpty()) {
        if (wantsAny(first, end)) {
          windows.gather(found, first, end);
        }
        // The filter sets the end of each block that has a candidate.
        blocks.ends[block] = 0;
        filter.enqueue(found, block);
      } else if (gatherWithGiants(sizes, reach, first, end)) {
        filter.flush();
        filter.reserve(found.candidates);
        selectByRadii(sizes.giants, first, end, slack(sizes, reach));
        blocks.ends[block] = filter.length;
      } else {
        filter.enqueue(found, block);
      }
      if (found.candidates >= FEWEST_SHARED || filter.candidates >= MOST_WAITING || end == to) {
        finishUpTo(blocks, block);
      }
    }
    blocks.keep(filter.list, filter.length);
  }

  /**
   * Where all are within range of all, each block has the list of the one before, and a copy for
   * each would take memory by the square of the count.
   */
  private void finishUpTo(NeighbourBlocks blocks, int last) {
    filter.flush();
    for (; finished <= last; finished++) {
      blocks.starts[finished] = finished == 0 ? 0 : blocks.ends[finished - 1];
      blocks.ends[finished] = Math.max(blocks.ends[finished], blocks.starts[finished]);
    }
    int start = blocks.starts[last];
    if (last > 0
        && Arrays.equals(
            filter.list, blocks.starts[last - 1], start, filter.list, start, filter.length)) {
      blocks.starts[last] = blocks.starts[last - 1];
      blocks.ends[last] = start;
      filter.length = start;
    }
  }

  private boolean wantsAny(int from, int to) {
    int row = from;
    while (row < to && !wanted.test(row)) {
      row++;
    }
    return row < to;
  }

  /** How far apart two surfaces may be and yet be listed, with a margin for a giant's rounding. */
  public static double slack(ContactSizes sizes, double usualReach) {
    return usualReach - 2 * sizes.usual + 1e-9 * sizes.largest;
  }

  /** Returns whether the block holds a giant or is near one. */
  private boolean gatherWithGiants(ContactSizes sizes, double usualReach, int from, int to) {
    double own = sizes.usual;
    for (int row = from; row < to; row++) {
      own = Math.max(own, sizes.radii[row]);
    }
    double needed = own > sizes.usual ? own + sizes.usual + slack(sizes, usualReach) : usualReach;
    if (needed != windows.reach()) {
      windows.start(anchors[0], needed, from);
    }
    windows.gather(found, from, to);
    int windowed = found.count;
    sizes.giants.find(from, to, slack(sizes, usualReach), found);
    Arrays.sort(found.runs, windowed, found.count);
    return found.count > windowed;
  }

  /** Like the {@link RangeFilter}, but by each pair's own radii. */
  private void selectByRadii(GiantTree giants, int from, int to, double slack) {
    found.merge();
    for (int i = 0; i < found.count; i++) {
      for (int site = found.start(i); site < found.end(i); site++) {
        filter.list[filter.length] = grid.rows[site];
        filter.length += giants.touches(grid.rows[site], from, to, slack) ? 1 : 0;
      }
    }
  }
}
