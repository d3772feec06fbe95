package dev.mote.core.solids;

import dev.mote.api.Box;
import dev.mote.api.MoteException;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.Require;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Optional;

/**
 * One thread's questions about lines and points among the obstacles. It allocates nothing but a
 * ray's hit. Points and offsets are the first elements of their arrays.
 */
public final class SolidProbe {
  /** A gap below this share of the lengths involved is a touch. Particles stop further out. */
  private static final double TOUCH = 1e-14;

  /** Rounding must not decide about a line that just keeps its clearance, or a ray's very end. */
  private static final double SLACK = 1e-9;

  private static final int MOST_APPROACHES = 64;
  private static final double NEVER = Double.POSITIVE_INFINITY;

  /** The way out of the obstacle whose distance was last given, as a unit vector. */
  public final double[] normal = new double[3];

  private final IntArrayList found = new IntArrayList();
  private final double[] start = new double[3];
  private final double[] unit = new double[3];
  private final double[] relative = new double[3];

  /**
   * Whether a line touches no obstacle between its ends, and keeps a clearance from them. It may
   * come as near to an obstacle as one of its ends is.
   */
  public boolean isClear(SolidTree tree, double[] from, double[] offset, double clearance) {
    double length = aim(tree, offset);
    startAt(tree, from);
    tree.gather(start, unit, length, clearance, found);
    for (int i = 0; i < found.size(); i++) {
      SolidTree.Image image = tree.images[found.getInt(i)];
      if (firstTouch(image, length, clearance) != NEVER) {
        double ends = Math.min(distanceAt(image, 0), distanceAt(image, length));
        double keep = Math.clamp(ends, 0, clearance) * (1 - SLACK);
        if (clearance == 0 || firstTouch(image, length, keep) != NEVER) {
          return false;
        }
      }
    }
    return true;
  }

  /** A ray ends at a wrapped face, though it meets the part of an obstacle that wraps round. */
  Optional<Solids.RayHit> cast(SolidTree tree, double[] from, double[] direction, double length) {
    for (int axis = 0; axis < tree.box.dimensions(); axis++) {
      Require.finite("a direction", direction[axis]);
    }
    if (aim(tree, direction) == 0) {
      throw new MoteException("a ray's direction cannot be all zeros");
    }
    startAt(tree, from);
    Box box = tree.box;
    double reach = length;
    for (int axis = 0; axis < box.dimensions(); axis++) {
      if (box.wraps(axis) && unit[axis] != 0) {
        double face = unit[axis] > 0 ? box.max(axis) : box.origin(axis);
        reach = Math.min(reach, Math.max(0, (face - start[axis]) / unit[axis]));
      }
    }
    tree.gather(start, unit, reach, 0, found);
    Solid first = null;
    double least = NEVER;
    for (int i = 0; i < found.size(); i++) {
      SolidTree.Image image = tree.images[found.getInt(i)];
      double distance = firstTouch(image, reach * (1 + SLACK), 0);
      first = distance < least ? image.solid() : first;
      least = Math.min(least, distance);
    }
    return first == null
        ? Optional.empty()
        : Optional.of(new Solids.RayHit(first, Math.min(least, reach)));
  }

  /** Finds the obstacles that may be within a reach of a point, and counts them. */
  public int findNear(SolidTree tree, double[] point, double reach) {
    Arrays.fill(unit, 0);
    startAt(tree, point);
    tree.gather(start, unit, 0, reach, found);
    return found.size();
  }

  /** The distance to one of those found from a point near the first, which is negative inside. */
  public double distance(SolidTree tree, int number, double[] shift) {
    System.arraycopy(shift, 0, unit, 0, tree.box.dimensions());
    return distanceAt(tree.images[found.getInt(number)], 1);
  }

  /** The radius of one of those found, which is 0 unless it is a ball. */
  public double radius(SolidTree tree, int number) {
    return tree.images[found.getInt(number)].solid().form.radius;
  }

  /** The distance from a point to the nearest obstacle, or the reach if that is less. */
  public double nearest(SolidTree tree, double[] point, double reach) {
    SolidTree.Image nearest = null;
    double least = reach;
    for (int i = findNear(tree, point, reach) - 1; i >= 0; i--) {
      SolidTree.Image image = tree.images[found.getInt(i)];
      double distance = distanceAt(image, 0);
      nearest = distance < least ? image : nearest;
      least = Math.min(least, distance);
    }
    return nearest == null ? reach : distanceAt(nearest, 0);
  }

  private void startAt(SolidTree tree, double[] point) {
    for (int axis = 0; axis < 3; axis++) {
      start[axis] = axis < tree.box.dimensions() ? tree.wrapped(axis, point[axis]) : 0;
    }
  }

  /** Takes a vector's direction, and gives its length. */
  private double aim(SolidTree tree, double[] vector) {
    // Scaling keeps the squares from overflowing or vanishing.
    double scale = Double.MIN_VALUE;
    for (int axis = 0; axis < tree.box.dimensions(); axis++) {
      scale = Math.max(scale, Math.abs(vector[axis]));
    }
    for (int axis = 0; axis < 3; axis++) {
      unit[axis] = axis < tree.box.dimensions() ? vector[axis] / scale : 0;
    }
    double length = Math.sqrt(ConvexShape.dot(unit, unit));
    for (int axis = 0; length > 0 && axis < 3; axis++) {
      unit[axis] /= length;
    }
    return length * scale;
  }

  private double distanceAt(SolidTree.Image image, double along) {
    for (int axis = 0; axis < 3; axis++) {
      relative[axis] = start[axis] - image.centre()[axis] + along * unit[axis];
    }
    double distance = image.solid().form.distance(relative, normal);
    image.solid().form.straighten(relative, normal);
    return distance;
  }

  /**
   * How far along the line it first comes within a distance of an obstacle. The distance to a
   * convex shape is convex along a line, so Newton's steps never pass that place.
   */
  private double firstTouch(SolidTree.Image image, double length, double keep) {
    ConvexShape form = image.solid().form;
    double touch = 0;
    for (int axis = 0; axis < 3; axis++) {
      touch += TOUCH * (Math.abs(start[axis]) + Math.abs(image.centre()[axis]) + form.reach(axis));
    }
    double along = 0;
    for (int approach = 0; approach < MOST_APPROACHES; approach++) {
      double gap = distanceAt(image, along) - keep;
      double closing = -ConvexShape.dot(unit, normal);
      if (gap <= touch) {
        // A line may start on a surface and leave it, and a thin wall has two sides to leave by.
        boolean leaves = closing <= 0 || (keep == 0 && form.given instanceof Shape.Segment);
        return approach == 0 && gap >= -touch && leaves ? NEVER : along;
      } else if (closing <= 0 || gap - closing * (length - along) >= -touch) {
        return NEVER;
      }
      along += gap / closing;
    }
    return along;
  }
}
