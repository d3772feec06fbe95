package dev.mote.core.space;

/**
 * Chooses the neighbours of a block that holds a giant or is near one, by each pair's own radii.
 */
final class GiantFilter {
  private final Grid grid;
  private final Stretches found;
  private final double[] least = new double[3];
  private final double[] most = new double[3];

  GiantFilter(Grid grid, Stretches found) {
    this.grid = grid;
    this.found = found;
  }

  static double largestRadius(Sizes sizes, int from, int to) {
    double largest = sizes.usual;
    for (int row = from; row < to; row++) {
      largest = sizes.radii[row] > largest ? sizes.radii[row] : largest;
    }
    return largest;
  }

  /** Adds the giants that may touch a block to its candidates, and says whether there were any. */
  boolean addGiants(Sizes sizes, double[][] anchors, int from, int to, double reach) {
    for (int axis = 0; axis < grid.dimensions; axis++) {
      least[axis] = anchors[axis][from];
      most[axis] = least[axis];
      for (int row = from; row < to; row++) {
        least[axis] = Math.min(least[axis], anchors[axis][row]);
        most[axis] = Math.max(most[axis], anchors[axis][row]);
      }
    }
    int before = found.count;
    for (int i = 0; i < sizes.giants.size(); i++) {
      int site = sizes.giants.get(i);
      int giant = grid.rows[site];
      double limit = reach + sizes.radii[giant];
      boolean near = true;
      for (int axis = grid.dimensions - 1; near && axis >= 0; axis--) {
        near =
            least[axis] - anchors[axis][giant] <= limit
                && anchors[axis][giant] - most[axis] <= limit;
      }
      if (near) {
        found.add(site, site + 1);
      }
    }
    return found.count > before;
  }

  /** Like {@link RangeFilter#select}; the slack is how far apart two surfaces may be. */
  int select(
      Sizes sizes, double[][] anchors, int from, int to, double slack, int[] list, int length) {
    found.merge();
    for (int i = 0; i < found.count; i++) {
      for (int site = found.start(i); site < found.end(i); site++) {
        int other = grid.rows[site];
        boolean reaches = false;
        for (int row = from; row < to && !reaches; row++) {
          double squared = 0;
          for (int axis = 0; axis < grid.dimensions; axis++) {
            double difference = anchors[axis][row] - anchors[axis][other];
            squared += difference * difference;
          }
          reaches = Math.sqrt(squared) <= sizes.radii[row] + sizes.radii[other] + slack;
        }
        list[length] = other;
        length += reaches ? 1 : 0;
      }
    }
    return length;
  }
}
