package dev.mote.core.query;

import dev.mote.api.Box;

/** Distances from a point, by nearest image. */
final class PointProbe implements DistanceProbe {
  private static final double ROUNDING = 0x1p-48;

  private final Box box;
  private final double[] point;
  private final double rounding;

  PointProbe(Box box, double[] point) {
    this.box = box;
    this.point = point;
    double largest = 0;
    for (int axis = 0; axis < point.length; axis++) {
      largest +=
          box.wraps(axis) ? Math.abs(point[axis]) + Math.abs(box.origin(axis)) + box.size(axis) : 0;
    }
    rounding = largest * ROUNDING;
  }

  /** The point's coordinate, wrapped into the box. */
  double inside(int axis) {
    double centre = box.origin(axis) + box.size(axis) / 2;
    boolean beyond =
        box.wraps(axis) && (point[axis] < box.origin(axis) || point[axis] >= box.max(axis));
    return beyond ? centre + box.nearestImage(axis, point[axis] - centre) : point[axis];
  }

  /** A radius with a margin for distances that are not rounded as those of {@link #toEntry} are. */
  double generous(double radius) {
    return radius * (1 + ROUNDING) + rounding;
  }

  @Override
  public double toNode(KdTree tree, int node) {
    double squared = 0;
    for (int axis = 0; axis < point.length; axis++) {
      double least = tree.least(node, axis);
      double most = tree.most(node, axis);
      double gap = Math.max(0, Math.max(least - inside(axis), inside(axis) - most));
      squared +=
          square(box.wraps(axis) ? Math.min(gap, box.size(axis) - (most - least) - gap) : gap);
    }
    return Math.max(0, Math.sqrt(squared) * (1 - ROUNDING) - rounding);
  }

  private static double square(double value) {
    return value * value;
  }

  @Override
  public double toEntry(KdTree tree, int entry) {
    return distance(tree.entries, KdTree.ENTRY * entry);
  }

  /** To the three coordinates from an offset on, with the same bits as {@link Box#distance}. */
  double distance(double[] xyz, int at) {
    return box.length(
        xyz[at] - point[0], xyz[at + 1] - point[1], point.length == 3 ? xyz[at + 2] - point[2] : 0);
  }
}
