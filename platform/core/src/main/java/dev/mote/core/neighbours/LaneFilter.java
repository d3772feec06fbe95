package dev.mote.core.neighbours;

import static dev.mote.kernel.call.Blocks.WIDTH;

/** One thread's test of which of a block's shared neighbours are within reach of each lane. */
final class LaneFilter {
  Reach reach = new Reach();

  /** Each has a neighbour's row in its upper half, and its place in the block's new list below. */
  long[] found = {};

  /** For each lane, the place after its last neighbour. */
  final long[] ends = new long[WIDTH];

  void reserve(int candidates) {
    if (found.length < (candidates + 1L) * WIDTH) {
      found = new long[Math.multiplyExact(candidates + 1, 2 * WIDTH)];
    }
  }

  /** Returns how many it found. It has no branch on distance, which could not be predicted. */
  int find(int[] candidates, int from, int to, int firstRow, int lanes) {
    double[] x = reach.coordinates[0];
    double[] y = reach.coordinates[1];
    double[] z = reach.coordinates[reach.dimensions - 1];
    double[] radii = reach.radii;
    int count = 0;
    for (int lane = 0; lane < WIDTH; lane++) {
      int row = firstRow + lane;
      int place = lane;
      for (int i = lane < lanes ? from : to; i < to; i++) {
        int other = candidates[i];
        double dx = x[other] - x[row];
        double dy = y[other] - y[row];
        double dz = reach.dimensions == 3 ? z[other] - z[row] : 0;
        double touch = radii == null ? reach.distance : reach.distance + radii[row] + radii[other];
        // Squares order as their bits do.
        long beyond =
            Double.doubleToRawLongBits(touch * touch)
                - Double.doubleToRawLongBits(dx * dx + dy * dy + dz * dz);
        int near = (int) ((~beyond & -(other ^ row)) >>> 63);
        found[count] = ((long) other << 32) | place;
        count += near;
        place += near * WIDTH;
      }
      ends[lane] = place;
    }
    return count;
  }
}
