package dev.mote.core.space;

import static dev.mote.kernel.Simd.WIDTH;

/** One thread's test of which of a block's shared neighbours are within reach of each lane. */
final class LaneFilter {
  double[][] anchors = {};
  int dimensions;

  /** With contacts, the reach is between surfaces. */
  boolean contact;

  double[] radii = {};
  double reach;

  /** For each 64 candidates, a word for each lane, with a bit for each one that is near. */
  long[] near = {};

  /** Makes room for a block's words, and returns their number. */
  int reserve(int candidates) {
    int words = Math.ceilDiv(candidates, Long.SIZE) * WIDTH;
    if (near.length < words) {
      near = new long[2 * words];
    }
    return words;
  }

  /** It has no branch on distance, which could not be predicted. */
  void mark(int[] candidates, int from, int to, int firstRow, int word) {
    double[] x = anchors[0];
    double[] y = anchors[1];
    double[] z = anchors[dimensions - 1];
    double limit = Math.nextUp(reach * reach);
    for (int row = firstRow; row < firstRow + WIDTH; row++) {
      long bits = 0;
      for (int i = to - 1; i >= from; i--) {
        int other = candidates[i];
        double dx = x[other] - x[row];
        double dy = y[other] - y[row];
        double dz = dimensions == 3 ? z[other] - z[row] : 0;
        if (contact) {
          double touch = reach + radii[row] + radii[other];
          limit = touch * touch + Double.MIN_VALUE;
        }
        long sign = Double.doubleToRawLongBits(dx * dx + dy * dy + dz * dz - limit);
        bits = 2 * bits + ((sign & -(other ^ row)) >>> 63);
      }
      near[word++] = bits;
    }
  }
}
