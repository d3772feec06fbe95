package dev.mote.core.space;

import static dev.mote.kernel.Simd.WIDTH;

import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.IntList;
import dev.mote.kernel.NeighbourBlocks;
import java.util.Arrays;

/**
 * Sorts out each block's list into one for each of its particles. Where neighbours are few, most of
 * a shared list is out of any one particle's reach. The order stays, and so do the bits.
 */
final class LaneLists {
  private final Workers workers;
  private final Workers.Task split = this::split;
  private final int[][] scratch;

  private Lists lists = new Lists();
  private double[][] anchors = {};
  private int dimensions;
  private double[] radii = {};
  private boolean contact;
  private double reach;

  LaneLists(Workers workers) {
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
    this.anchors = anchors;
    this.dimensions = dimensions;
    this.reach = reach;
    workers.run(rows, Workers.CHUNK, workers.pays(rows), split);
  }

  private void split(int worker, int from, int to) {
    NeighbourBlocks shared = lists.chunkOf(from);
    NeighbourBlocks own = lists.lanesOf(from);
    int blocks = Math.ceilDiv(to - from, WIDTH);
    if (own.starts.length <= blocks) {
      own.starts = new int[blocks + 1];
    }
    own.firstRow = from;
    int length = 0;
    for (int block = 0; block < blocks; block++) {
      int room = length + WIDTH * (shared.starts[block + 1] - shared.starts[block] + 1);
      if (scratch[worker].length < room) {
        scratch[worker] = Arrays.copyOf(scratch[worker], Math.multiplyExact(room, 2));
      }
      length = splitBlock(shared, block, to, scratch[worker], length);
      own.starts[block + 1] = length;
    }
    if (own.rows.length < length || own.rows.length > 4L * length + 1024) {
      own.rows = new int[IntList.roomy(length + length / 16)];
    }
    System.arraycopy(scratch[worker], 0, own.rows, 0, length);
  }

  /** A particle is no neighbour of its own, so its row fills its lane up to the longest. */
  private int splitBlock(NeighbourBlocks shared, int block, int to, int[] out, int start) {
    int first = shared.firstRow + block * WIDTH;
    int longest = start;
    for (int lane = 0; lane < WIDTH; lane++) {
      int row = first + lane;
      int end = start;
      if (row < to) {
        end =
            select(
                    shared.rows,
                    shared.starts[block],
                    shared.starts[block + 1],
                    row,
                    out,
                    start + lane)
                - lane;
      }
      for (; longest < end; longest += WIDTH) {
        for (int earlier = 0; earlier < lane; earlier++) {
          out[longest + earlier] = first + earlier;
        }
      }
      for (; end < longest; end += WIDTH) {
        out[end + lane] = row;
      }
    }
    return longest;
  }

  /** It has no branch on distance, which could not be predicted. */
  private int select(int[] candidates, int from, int to, int row, int[] out, int place) {
    double[] x = anchors[0];
    double[] y = anchors[1];
    double[] z = anchors[dimensions - 1];
    boolean solid = dimensions == 3;
    double ownX = x[row];
    double ownY = y[row];
    double ownZ = z[row];
    double ownReach = contact ? reach + radii[row] : reach;
    double limit = Math.nextUp(reach * reach);
    for (int i = from; i < to; i++) {
      int other = candidates[i];
      double dx = x[other] - ownX;
      double dy = y[other] - ownY;
      double squared = dx * dx + dy * dy;
      if (solid) {
        squared += (z[other] - ownZ) * (z[other] - ownZ);
      }
      if (contact) {
        limit = (ownReach + radii[other]) * (ownReach + radii[other]) + Double.MIN_VALUE;
      }
      int near = (int) (Double.doubleToRawLongBits(squared - limit) >>> 63);
      out[place] = other;
      place += (near & (-(other ^ row) >>> 31)) * WIDTH;
    }
    return place;
  }
}
