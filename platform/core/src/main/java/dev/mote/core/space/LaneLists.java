package dev.mote.core.space;

import static dev.mote.kernel.Simd.WIDTH;

import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.IntList;
import dev.mote.kernel.NeighbourBlocks;
import dev.mote.kernel.Simd;
import dev.mote.kernel.WarmUp;
import java.util.Arrays;

/**
 * Sorts out each block's list into one for each of its particles. Where neighbours are few, most of
 * a shared list is out of any one particle's reach. The order stays, and so do the bits.
 */
final class LaneLists {
  private static final WarmUp WARM_UP = new WarmUp();

  private final boolean vector;
  private final LaneFilter[] filters;
  private final Workers workers;
  private final Workers.Task split = this::split;
  private final int[][] scratch;

  private Lists lists = new Lists();
  private double[] radii = {};
  private boolean contact;

  LaneLists(Workers workers, boolean vector) {
    this.vector = vector && Simd.AVAILABLE;
    filters = new LaneFilter[workers.threads()];
    Arrays.setAll(filters, worker -> new LaneFilter());
    this.workers = workers;
    scratch = new int[workers.threads()][0];
  }

  /** For a range: keeps those whose anchors are within reach. */
  void split(Lists lists, int rows, double[][] anchors, int dimensions, double reach) {
    contact = false;
    run(lists, rows, anchors, dimensions, reach);
  }

  /** For contacts: keeps those whose surfaces are within reach. */
  void split(
      Lists lists, int rows, double[][] anchors, int dimensions, double reach, double[] radii) {
    contact = true;
    this.radii = radii;
    run(lists, rows, anchors, dimensions, reach);
  }

  private void run(Lists lists, int rows, double[][] anchors, int dimensions, double reach) {
    this.lists = lists;
    for (LaneFilter filter : filters) {
      filter.anchors = anchors;
      filter.dimensions = dimensions;
      filter.contact = contact;
      filter.radii = radii;
      filter.reach = reach;
    }
    workers.run(rows, Workers.CHUNK, workers.pays(rows), split);
  }

  private void split(int worker, int from, int to) {
    NeighbourBlocks shared = lists.chunkOf(from);
    NeighbourBlocks own = lists.lanesOf(from);
    int blocks = Math.ceilDiv(to - from, WIDTH);
    own.begin(from, blocks);
    LaneFilter filter = filters[worker];
    boolean warm = vector && WARM_UP.warm();
    long start = System.nanoTime();
    int length = 0;
    for (int block = 0; block < blocks; block++) {
      int room = length + WIDTH * (shared.ends[block] - shared.starts[block] + 1);
      if (scratch[worker].length < room) {
        scratch[worker] = Arrays.copyOf(scratch[worker], Math.multiplyExact(room, 2));
      }
      int words = filter.reserve(shared.ends[block] - shared.starts[block]);
      if (warm || !vector) {
        mark(filter, shared, block, warm);
      } else {
        markWhileCold(filter, shared, block);
      }
      own.starts[block] = length;
      length = splitBlock(filter.near, words, shared, block, to, scratch[worker], length);
      own.ends[block] = length;
    }
    if (warm) {
      WARM_UP.vectorTook(System.nanoTime() - start, shared.entries(0, blocks));
    }
    if (own.rows.length < length || own.rows.length > 4L * length + 1024) {
      own.rows = new int[IntList.roomy(length)];
    }
    System.arraycopy(scratch[worker], 0, own.rows, 0, length);
  }

  private void mark(LaneFilter filter, NeighbourBlocks shared, int block, boolean byVector) {
    int first = shared.firstRow + block * WIDTH;
    int end = shared.ends[block];
    for (int from = shared.starts[block], word = 0; from < end; from += Long.SIZE, word += WIDTH) {
      int to = Math.min(end, from + Long.SIZE);
      if (byVector) {
        VectorLaneFilter.mark(filter, shared.rows, from, to, first, word);
      } else {
        filter.mark(shared.rows, from, to, first, word);
      }
    }
  }

  private void markWhileCold(LaneFilter filter, NeighbourBlocks shared, int block) {
    int candidates = shared.ends[block] - shared.starts[block];
    boolean byVector = WARM_UP.tryVector();
    long start = System.nanoTime();
    mark(filter, shared, block, byVector);
    if (byVector) {
      WARM_UP.vectorTook(System.nanoTime() - start, candidates);
    } else {
      WARM_UP.scalarTook(System.nanoTime() - start, candidates);
    }
  }

  /** A particle is no neighbour of its own, so its row fills its lane up to the longest. */
  private static int splitBlock(
      long[] near, int words, NeighbourBlocks shared, int block, int to, int[] out, int start) {
    int first = shared.firstRow + block * WIDTH;
    int lanes = Math.min(WIDTH, to - first);
    int rounds = 0;
    for (int lane = 0; lane < lanes; lane++) {
      int length = 0;
      for (int word = lane; word < words; word += WIDTH) {
        length += Long.bitCount(near[word]);
      }
      rounds = Math.max(rounds, length);
    }
    int end = start + rounds * WIDTH;
    for (int place = start; place < end; place += WIDTH) {
      for (int lane = 0; lane < WIDTH; lane++) {
        out[place + lane] = first + lane;
      }
    }
    int[] candidates = shared.rows;
    for (int lane = 0; lane < lanes; lane++) {
      int place = start + lane;
      int from = shared.starts[block];
      for (int word = lane; word < words; word += WIDTH, from += Long.SIZE) {
        for (long bits = near[word]; bits != 0; bits &= bits - 1, place += WIDTH) {
          out[place] = candidates[from + Long.numberOfTrailingZeros(bits)];
        }
      }
    }
    return end;
  }
}
