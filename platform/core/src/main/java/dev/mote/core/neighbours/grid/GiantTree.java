package dev.mote.core.neighbours.grid;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;

/** A tree of bounding boxes over the giants, for finding those that may touch a block. */
final class GiantTree {
  private static final int LEAF = 4;
  private static final int BOUNDS = 6;

  /** The giants' sites, in the tree's order. */
  private int[] sites = {};

  private int count;

  /** By node: the least and the most along each axis. Node n has the children 2n and 2n + 1. */
  private double[] bounds = {};

  private final IntComparator alongAxis = this::compare;
  private final PencilGrid grid;
  private double[][] anchors = {};
  private double[] radii = {};
  private int sortedAxis;

  GiantTree(PencilGrid grid) {
    this.grid = grid;
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** Takes the sites with a radius above the usual one. The ghosts must have their radii. */
  void build(double[][] anchors, double[] radii, double usual, double largest) {
    this.anchors = anchors;
    this.radii = radii;
    count = 0;
    for (int site = 0; largest > usual && site < grid.firstSites[grid.pencils]; site++) {
      if (radii[grid.rows[site]] > usual) {
        sites = count < sites.length ? sites : Arrays.copyOf(sites, 2 * count + 16);
        sites[count++] = site;
      }
    }
    if (bounds.length < BOUNDS * (count + 2)) {
      bounds = new double[BOUNDS * (sites.length + 2)];
    }
    build(1, 0, count);
  }

  private void build(int node, int from, int to) {
    int widest = 0;
    double most = 0;
    for (int axis = 0; axis < grid.dimensions; axis++) {
      double low = Double.POSITIVE_INFINITY;
      double high = Double.NEGATIVE_INFINITY;
      for (int i = from; i < to; i++) {
        int row = grid.rows[sites[i]];
        low = Math.min(low, anchors[axis][row] - radii[row]);
        high = Math.max(high, anchors[axis][row] + radii[row]);
      }
      bounds[BOUNDS * node + 2 * axis] = low;
      bounds[BOUNDS * node + 2 * axis + 1] = high;
      widest = high - low > most ? axis : widest;
      most = Math.max(most, high - low);
    }
    if (to - from > LEAF) {
      sortedAxis = widest;
      IntArrays.quickSort(sites, from, to, alongAxis);
      build(2 * node, from, (from + to) >>> 1);
      build(2 * node + 1, (from + to) >>> 1, to);
    }
  }

  private int compare(int one, int other) {
    return Double.compare(
        anchors[sortedAxis][grid.rows[one]], anchors[sortedAxis][grid.rows[other]]);
  }

  /** Adds the sites of the giants whose surface may be within a slack of any of some rows'. */
  void find(int firstRow, int endRow, double slack, Stretches found) {
    find(1, 0, count, firstRow, endRow, slack, found);
  }

  private void find(
      int node, int from, int to, int firstRow, int endRow, double slack, Stretches found) {
    int row = firstRow;
    while (row < endRow && !overlaps(node, row, radii[row] + slack)) {
      row++;
    }
    if (row < endRow && to - from > LEAF) {
      find(2 * node, from, (from + to) >>> 1, row, endRow, slack, found);
      find(2 * node + 1, (from + to) >>> 1, to, row, endRow, slack, found);
    } else if (row < endRow) {
      for (int i = from; i < to; i++) {
        if (touches(grid.rows[sites[i]], row, endRow, slack)) {
          found.add(sites[i], sites[i] + 1);
        }
      }
    }
  }

  private boolean overlaps(int node, int row, double reach) {
    for (int axis = grid.dimensions - 1; axis >= 0; axis--) {
      double x = anchors[axis][row];
      if (x + reach < bounds[BOUNDS * node + 2 * axis]
          || x - reach > bounds[BOUNDS * node + 2 * axis + 1]) {
        return false;
      }
    }
    return true;
  }

  /** Whether the surface of one row is within a slack of any of some others'. */
  boolean touches(int other, int firstRow, int endRow, double slack) {
    for (int row = firstRow; row < endRow; row++) {
      double squared = 0;
      for (int axis = 0; axis < grid.dimensions; axis++) {
        double difference = anchors[axis][row] - anchors[axis][other];
        squared += difference * difference;
      }
      if (Math.sqrt(squared) <= radii[row] + radii[other] + slack) {
        return true;
      }
    }
    return false;
  }
}
