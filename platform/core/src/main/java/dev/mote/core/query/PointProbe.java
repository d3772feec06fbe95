package dev.mote.core.query;

import dev.mote.api.Box;

/** Distances from a point, by nearest image. */
final class PointProbe implements Probe {
  private final Box box;
  private final double[] point;

  /** The point moved into the box, for bounds that are quick and a little generous. */
  private final double x;

  private final double y;
  private final double z;
  private final double periodX;
  private final double periodY;
  private final double periodZ;
  private final double rounding;

  PointProbe(Box box, double[] point) {
    this.box = box;
    this.point = point;
    periodX = period(0);
    periodY = period(1);
    periodZ = period(2);
    x = inside(0);
    y = inside(1);
    z = inside(2);
    double largest = 0;
    for (int axis = 0; axis < point.length; axis++) {
      largest +=
          box.wraps(axis) ? Math.abs(point[axis]) + Math.abs(box.origin(axis)) + box.size(axis) : 0;
    }
    rounding = largest * 0x1p-48;
  }

  private double period(int axis) {
    return axis < point.length && box.wraps(axis) ? box.size(axis) : Double.POSITIVE_INFINITY;
  }

  private double inside(int axis) {
    if (axis >= point.length) {
      return 0;
    }
    boolean strays =
        box.wraps(axis) && (point[axis] < box.origin(axis) || point[axis] >= box.max(axis));
    double centre = box.origin(axis) + box.size(axis) / 2;
    return strays ? centre + box.nearestImage(axis, point[axis] - centre) : point[axis];
  }

  /** The bound on the rough squared distances that lets through all that are within a radius. */
  double roughLimit(double radius) {
    double generous = radius * (1 + 0x1p-48) + rounding;
    return generous * generous;
  }

  double roughSquaredToNode(Tree tree, int node) {
    return square(gap(x, tree.least(node, 0), tree.most(node, 0), periodX))
        + square(gap(y, tree.least(node, 1), tree.most(node, 1), periodY))
        + square(gap(z, tree.least(node, 2), tree.most(node, 2), periodZ));
  }

  double roughSquaredToEntry(Tree tree, int entry) {
    return square(around(Math.abs(x - tree.coordinate(entry, 0)), periodX))
        + square(around(Math.abs(y - tree.coordinate(entry, 1)), periodY))
        + square(around(Math.abs(z - tree.coordinate(entry, 2)), periodZ));
  }

  private static double gap(double at, double least, double most, double period) {
    double below = least - at;
    double above = at - most;
    // Twice the positive part, with no branch to mispredict.
    double direct = ((below + Math.abs(below)) + (above + Math.abs(above))) / 2;
    double otherWay = period - (most - least) - direct;
    return otherWay < direct ? otherWay : direct;
  }

  private static double around(double direct, double period) {
    return period - direct < direct ? period - direct : direct;
  }

  private static double square(double value) {
    return value * value;
  }

  @Override
  public double toNode(Tree tree, int node) {
    double bound = Math.sqrt(roughSquaredToNode(tree, node)) * (1 - 0x1p-48) - rounding;
    return bound > 0 ? bound : 0;
  }

  /** The same bits as {@link Box#distance}. */
  @Override
  public double toEntry(Tree tree, int entry) {
    double squared = 0;
    for (int axis = 0; axis < point.length; axis++) {
      squared += square(box.nearestImage(axis, tree.coordinate(entry, axis) - point[axis]));
    }
    return Math.sqrt(squared);
  }
}
