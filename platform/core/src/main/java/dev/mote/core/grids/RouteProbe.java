package dev.mote.core.grids;

import dev.mote.core.solids.SolidProbe;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * One thread's look at a route from any point. Interpolation would mix the two sides of a wall, so
 * the point takes the best way that it can see among those of the waypoints round it.
 */
final class RouteProbe {
  /** In a corner, leaving one obstacle's clearance may lead into another's. */
  private static final int MOST_PUSHES = 16;

  /** At a surface the way out counts this many times as much as the way on. */
  private static final double OUTWARD_WEIGHT = 2;

  /** The walking distance from the last point. */
  double length;

  /** Against the direction in which to walk from there. It has the length 1, or else is zero. */
  final double[] gradient = new double[3];

  private final SolidProbe probe = new SolidProbe();
  private final IntArrayList targets = new IntArrayList();
  private final DoubleArrayList lengths = new DoubleArrayList();
  private final double[] free = new double[3];
  private final double[] outward = new double[3];
  private final double[] offset = new double[3];

  void look(ShortestWays ways, double[] point) {
    Waypoints points = ways.points;
    double clearance = points.clearance;
    double distance = probe.nearest(points.tree, point, clearance);
    System.arraycopy(probe.normal, 0, outward, 0, 3);
    System.arraycopy(point, 0, free, 0, points.dimensions);
    double gap = distance;
    for (int push = 0; push < MOST_PUSHES && gap < clearance; push++) {
      for (int axis = 0; axis < points.dimensions; axis++) {
        free[axis] += (clearance - gap + points.side / 100) * probe.normal[axis];
      }
      gap = probe.nearest(points.tree, free, clearance);
    }
    int target = bestTarget(ways, point);
    double away = target < 0 ? 0 : points.offset(point, target, offset);
    length = target < 0 ? Double.POSITIVE_INFINITY : ways.lengths[target] + away;
    double weight = 0;
    if (distance < clearance && target < 0) {
      weight = 1;
    } else if (distance < clearance && clearance > 0 && !isWithinClearance(points, target)) {
      weight = OUTWARD_WEIGHT * (1 - distance / clearance);
    }
    Arrays.fill(gradient, 0);
    for (int axis = 0; axis < points.dimensions; axis++) {
      gradient[axis] -= (away > 0 ? offset[axis] / away : 0) + weight * outward[axis];
    }
    double size = Waypoints.length(gradient);
    for (int axis = 0; size > 0 && axis < points.dimensions; axis++) {
      gradient[axis] /= size;
    }
  }

  /** Only a goal can be, and a walker must not be led away from that. */
  private boolean isWithinClearance(Waypoints points, int target) {
    points.place(target, free);
    return target < points.goals
        && probe.nearest(points.tree, free, points.clearance) < points.clearance;
  }

  /** The waypoint to head for, or -1. Sight is the costly part, so the shortest is tried first. */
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
      if (probe.isClear(points.tree, point, offset, points.clearance)) {
        return targets.getInt(best);
      }
      lengths.set(best, Double.POSITIVE_INFINITY);
    }
  }
}
