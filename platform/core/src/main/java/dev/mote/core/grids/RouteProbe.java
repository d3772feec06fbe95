package dev.mote.core.grids;

import dev.mote.core.solids.SolidProbe;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * One thread's look at a route from any point. Interpolation would mix the two sides of a wall, so
 * the point takes the best way that it can see among those of the waypoints round it.
 */
final class RouteProbe {
  /** In a corner, leaving one obstacle's clearance may lead into another's. */
  private static final int MOST_PUSHES = 16;

  /** At a surface the way out counts this many times as much as the way on. */
  private static final double OUTWARD_WEIGHT = 2;

  private final SolidProbe probe = new SolidProbe();
  private final IntArrayList targets = new IntArrayList();
  private final DoubleArrayList lengths = new DoubleArrayList();
  private final double[] free = new double[3];

  private final double[] offset = new double[3];

  /** The waypoint to head for from a point, or -1 if there is no way. */
  int target(ShortestWays ways, double[] point) {
    int shared = ways.sharedTurn(point);
    if (shared >= 0) {
      return shared;
    }
    Waypoints points = ways.points;
    System.arraycopy(point, 0, free, 0, points.dimensions);
    for (int push = 0; push < MOST_PUSHES && !points.isOpen(free); push++) {
      double depth = points.clearance - probe.nearest(points.tree(), free, points.clearance);
      if (depth == 0) {
        break;
      }
      for (int axis = 0; axis < points.dimensions; axis++) {
        free[axis] += (depth + points.side / 100) * probe.normal[axis];
      }
    }
    return bestTarget(ways, point);
  }

  double length(ShortestWays ways, double[] point) {
    int target = target(ways, point);
    return target < 0
        ? Double.POSITIVE_INFINITY
        : ways.lengths[target] + ways.points.offset(point, target, offset);
  }

  /** One component of the unit vector against the direction in which to walk, which may be zero. */
  double slope(ShortestWays ways, double[] point, int target, int along) {
    Waypoints points = ways.points;
    double away = target < 0 ? 0 : points.offset(point, target, offset);
    double weight = points.isOpen(point) ? 0 : outwardWeight(points, point, target);
    for (int axis = 0; axis < 3; axis++) {
      double onward = away > 0 && axis < points.dimensions ? offset[axis] / away : 0;
      offset[axis] = weight > 0 ? onward + weight * probe.normal[axis] : onward;
    }
    return offset[along] == 0 ? 0 : -offset[along] / Waypoints.length(offset);
  }

  /** How much the way out of the clearance counts. It leaves that way in the probe's normal. */
  private double outwardWeight(Waypoints points, double[] point, int target) {
    double clearance = points.clearance;
    // A walker must not be led away from a goal that is itself within the clearance.
    if (target >= 0 && target < points.goals) {
      points.place(target, free);
      if (probe.nearest(points.tree(), free, clearance) < clearance) {
        return 0;
      }
    }
    double depth = clearance - probe.nearest(points.tree(), point, clearance);
    return target < 0 || clearance == 0 ? depth : OUTWARD_WEIGHT * depth / clearance;
  }

  /** Sight is the costly part, so the shortest way is tried first. */
  private int bestTarget(ShortestWays ways, double[] point) {
    Waypoints points = ways.points;
    points.listAround(free, 1, targets);
    int near = targets.size();
    for (int i = 0; i < near; i++) {
      int turn = ways.turns[targets.getInt(i)];
      if (targets.lastIndexOf(turn) < 0) {
        targets.add(turn);
      }
    }
    lengths.clear();
    for (int i = 0; i < targets.size(); i++) {
      int target = targets.getInt(i);
      double away = points.offset(point, target, offset);
      // A waypoint underfoot gives no direction, and its next turn is listed.
      boolean underfoot = away < 1e-9 * points.side && target >= points.goals;
      lengths.add(underfoot ? Double.POSITIVE_INFINITY : ways.lengths[target] + away);
    }
    while (true) {
      int best = -1;
      double least = Double.POSITIVE_INFINITY;
      for (int i = 0; i < lengths.size(); i++) {
        if (lengths.getDouble(i) < least) {
          best = i;
          least = lengths.getDouble(i);
        }
      }
      if (best < 0) {
        return -1;
      }
      points.offset(point, targets.getInt(best), offset);
      if (probe.isClear(points.tree(), point, offset, points.clearance)) {
        return targets.getInt(best);
      }
      lengths.set(best, Double.POSITIVE_INFINITY);
    }
  }
}
