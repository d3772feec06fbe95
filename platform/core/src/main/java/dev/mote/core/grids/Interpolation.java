package dev.mote.core.grids;

import dev.mote.api.Box;

/**
 * Values and slopes between the centres of a grid's cells. Points are the first elements of an
 * array. A route answers for itself.
 */
public final class Interpolation {
  private static final int VALUE = -1;

  private Interpolation() {}

  public static double sample(GridValues grid, double[] point) {
    return grid.route != null
        ? grid.route.length(point)
        : blend(grid, point, VALUE, grid.cells.box().dimensions() - 1, 0, 0);
  }

  /** One component of the gradient. */
  public static double slope(GridValues grid, double[] point, int axis) {
    if (grid.route != null) {
      return grid.route.slope(point, grid.route.target(point), axis);
    }
    Box box = grid.cells.box();
    double slope = blend(grid, point, axis, box.dimensions() - 1, 0, 0);
    // The chain rule: a way along this axis also crosses the leaning cells of the earlier ones.
    for (int earlier = 0; earlier < axis; earlier++) {
      double lean = box.leanOver(earlier, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0);
      if (lean != 0) {
        slope -= lean * blend(grid, point, earlier, box.dimensions() - 1, 0, 0);
      }
    }
    return slope;
  }

  /**
   * Interpolates along an axis and those below it.
   *
   * @param index that of the cell, as far as the higher axes decide it
   * @param along the cell's place along the axis of the slope, once that is decided
   */
  private static double blend(
      GridValues grid, double[] point, int slopeAxis, int axis, int index, int along) {
    if (axis < 0) {
      return slopeAxis == VALUE ? grid.get(index) : difference(grid, slopeAxis, index, along);
    }
    GridCells cells = grid.cells;
    double place = cells.place(axis, point) - 0.5;
    double below = Math.floor(place);
    int first = cells.inside(axis, below);
    int second = cells.inside(axis, below + 1);
    int base = index * cells.count(axis);
    double low =
        blend(grid, point, slopeAxis, axis - 1, base + first, axis == slopeAxis ? first : along);
    double share = place - below;
    if (first == second || !(share > 0)) {
      return low;
    }
    double high =
        blend(grid, point, slopeAxis, axis - 1, base + second, axis == slopeAxis ? second : along);
    // The first form keeps a constant exact, and the second an infinity.
    return Double.isFinite(high - low)
        ? low + share * (high - low)
        : (1 - share) * low + share * high;
  }

  /** Central, and one-sided at an unwrapped face. */
  private static double difference(GridValues grid, int axis, int index, int along) {
    GridCells cells = grid.cells;
    int stride = axis == 0 ? 1 : axis == 1 ? cells.count(0) : cells.count(0) * cells.count(1);
    int before = cells.inside(axis, along - 1);
    int after = cells.inside(axis, along + 1);
    int apart = cells.box().wraps(axis) ? 2 : after - before;
    return before == after
        ? 0
        : (grid.get(index + (after - along) * stride) - grid.get(index + (before - along) * stride))
            * cells.cellsPerLength(axis)
            / apart;
  }
}
