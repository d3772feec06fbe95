package dev.mote.core.neighbours;

import static dev.mote.kernel.call.Blocks.WIDTH;

import dev.mote.kernel.call.Blocks;
import dev.mote.kernel.call.NeighbourBlocks;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.cpu.WarmUp;
import java.util.Arrays;

/**
 * One thread's sorting out of each block's list into one for each of its particles. Where
 * neighbours are few, most of a shared list is out of any one particle's reach. The order stays,
 * and so do the bits.
 */
final class LaneLists implements WarmUp.Loop {
  private static final WarmUp WARM_UP = new WarmUp();

  private final boolean vector;
  private final LaneFilter filter = new LaneFilter();
  private final NeighbourBlocks own = new NeighbourBlocks();
  private NeighbourBlocks shared = NeighbourBlocks.NONE;
  private int endRow;

  /** The entries of the last result, and those of them that are neighbours. */
  int length;

  long found;

  LaneLists(boolean vector) {
    this.vector = vector && Blocks.WIDTH >= 4 && Simd.AVAILABLE;
  }

  /** The lists of a chunk that ends at a row. They hold until the next call. */
  NeighbourBlocks split(NeighbourBlocks chunk, int endRow, Reach reach) {
    shared = chunk;
    this.endRow = endRow;
    filter.reach = reach;
    length = 0;
    found = 0;
    int blocks = Math.ceilDiv(endRow - chunk.firstRow, WIDTH);
    own.begin(chunk.firstRow, blocks);
    if (vector) {
      WARM_UP.run(this, 0, blocks, 1);
    } else {
      run(false, 0, blocks);
    }
    return own;
  }

  @Override
  public long work(int from, int to) {
    return shared.entries(from, to);
  }

  @Override
  public void run(boolean byVector, int from, int to) {
    for (int block = from; block < to; block++) {
      int first = shared.firstRow + block * WIDTH;
      int start = shared.starts[block];
      int end = shared.ends[block];
      filter.reserve(end - start);
      int count =
          byVector
              ? VectorLaneFilter.find(filter, shared.rows, start, end, first, endRow - first)
              : filter.find(shared.rows, start, end, first, endRow - first);
      own.starts[block] = length;
      append(first, count);
      own.ends[block] = length;
    }
  }

  /** A particle is no neighbour of its own, so its row fills its lane up to the longest. */
  private void append(int first, int count) {
    int longest = 0;
    for (int lane = 0; lane < WIDTH; lane++) {
      longest = Math.max(longest, (int) filter.ends[lane]);
    }
    int start = length;
    int end = Math.addExact(start, longest & -WIDTH);
    if (own.rows.length < end) {
      own.rows = Arrays.copyOf(own.rows, Math.multiplyExact(end, 2));
    }
    int[] rows = own.rows;
    for (int place = start; place < end; place += WIDTH) {
      for (int lane = 0; lane < WIDTH; lane++) {
        rows[place + lane] = first + lane;
      }
    }
    long[] entries = filter.found;
    for (int i = 0; i < count; i++) {
      rows[start + (int) entries[i]] = (int) (entries[i] >>> 32);
    }
    length = end;
    found += count;
  }
}
