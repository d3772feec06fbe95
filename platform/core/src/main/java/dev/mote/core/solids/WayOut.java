package dev.mote.core.solids;

import static dev.mote.core.solids.shapes.Triples.add;

import dev.mote.api.Edge;
import dev.mote.core.solids.shapes.Triples;

/**
 * One thread's search for the shortest way out of solids that touch each other or a wall. It tries
 * the axes and the diagonals, and then the normal of the surface where the best of those came out.
 */
final class WayOut {
  /** Along a seam the depth says nothing, so a march also grows by this share of its length. */
  private static final double GROWTH = 0.05;

  private static final int REFINEMENTS = 4;
  private static final double NEVER = Double.POSITIVE_INFINITY;
  private static final double[] AT_REST = new double[3];

  /** The direction that was found, as a unit vector. */
  final double[] direction = new double[3];

  private final Approach approach;
  private final SolidImages images = new SolidImages(true);
  private final double[] tried = new double[3];
  private final double[] point = new double[3];
  private final double[] normal = new double[3];
  private final double[] exitNormal = new double[3];
  private double now;
  private double radius;

  WayOut(Paths paths) {
    approach = new Approach(paths);
  }

  /** Whether a point is beyond a wall, or in or within a margin of a solid. */
  boolean isBuried(SolidTree tree, double[] place, double time, double margin) {
    now = time;
    return overlap(tree, place, margin, 0) > 0;
  }

  /** How far a particle must go to be clear of all solids, or infinity if it fits nowhere. */
  double length(SolidTree tree, double[] from, double time, double ownRadius) {
    now = time;
    radius = ownRadius;
    int dimensions = tree.box.dimensions();
    double least = NEVER;
    int directions = dimensions == 2 ? 9 : 27;
    for (int number = 1; number < directions + REFINEMENTS; number++) {
      for (int axis = 0, rest = number; axis < 3; axis++, rest /= 3) {
        tried[axis] = number < directions ? (rest + 1) % 3 - 1 : exitNormal[axis];
      }
      Triples.normalize(tried);
      double length = number < directions || least < NEVER ? march(tree, from, least) : NEVER;
      if (length < least) {
        least = length;
        Triples.copy(tried, direction);
        Triples.copy(normal, exitNormal);
      }
    }
    return least;
  }

  private double march(SolidTree tree, double[] from, double limit) {
    double size = tree.box.size(0) + tree.box.size(1) + tree.box.size(tree.box.dimensions() - 1);
    double inside = 0;
    double outside = 0;
    for (double depth = overlap(tree, from, radius, 1);
        depth > 0;
        depth = overlapAt(tree, from, outside)) {
      if (depth == NEVER || outside >= Math.min(limit, 100 * size)) {
        return NEVER;
      }
      inside = outside;
      outside += Math.max(depth, GROWTH * outside + 1e-6 * size);
    }
    while (outside - inside > Approach.CLEARANCE * size / 4) {
      double middle = (inside + outside) / 2;
      if (overlapAt(tree, from, middle) > 0) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    return outside;
  }

  private double overlapAt(SolidTree tree, double[] from, double along) {
    return overlap(tree, add(from, along, tried, point), radius, 1);
  }

  /** How deep a ball and some clearances are in the solids. If at all, this sets the normal. */
  private double overlap(SolidTree tree, double[] place, double ball, int clearances) {
    for (int axis = 0; axis < tree.box.dimensions(); axis++) {
      if (tree.box.edge(axis) == Edge.WALL && tree.box.beyond(axis, place[axis])) {
        return NEVER;
      }
    }
    images.findAround(tree, place, ball);
    double deepest = 0;
    for (int i = 0; i < images.size(); i++) {
      Solid solid = images.solid(i);
      if (solid.body.isThick()) {
        approach.aim(solid, images.shift(i), place, AT_REST, now, ball);
        double depth =
            approach.radius + clearances * approach.clearance - approach.distance(solid.body, -1);
        if (depth > deepest) {
          deepest = depth;
          Triples.copy(approach.normal, normal);
          approach.pose(solid, now).turn(normal);
        }
      }
    }
    return deepest;
  }
}
