package dev.mote.core.solids;

import dev.mote.api.Box;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.core.solids.shapes.Body;
import dev.mote.core.solids.shapes.ConvexShape;
import dev.mote.core.solids.shapes.NearestPiece;
import dev.mote.core.solids.shapes.Triples;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Optional;

/**
 * One thread's questions about lines and points among the obstacles. It allocates nothing but a
 * ray's hit. Points and offsets are the first elements of their arrays.
 */
public final class SolidProbe {

  private static final double NEVER = Double.POSITIVE_INFINITY;

  /** The way out of the obstacle whose distance was last given, as a unit vector. */
  public final double[] normal = new double[3];

  private final SolidImages images = new SolidImages(false);
  private final Sightline line = new Sightline();
  private final NearestPiece nearest = new NearestPiece();

  /** What {@link #findNear} found: an image in the high half, and one of its pieces in the low. */
  private final LongArrayList found = new LongArrayList();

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
    images.findAlong(tree, start, unit, length, clearance);
    for (int i = 0; i < images.size(); i++) {
      if (line.firstTouch(images, i, start, unit, length, clearance) != NEVER) {
        return false;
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
      double lean = box.lean(axis, start[1], start[2]);
      double speed = unit[axis] - box.leanOver(axis, unit[1], unit[2]);
      if (box.wraps(axis) && speed != 0) {
        double face = lean + (speed > 0 ? box.max(axis) : box.origin(axis));
        reach = Math.min(reach, Math.max(0, (face - start[axis]) / speed));
      }
    }
    images.findAlong(tree, start, unit, reach, 0);
    Solid first = null;
    double least = NEVER;
    for (int i = 0; i < images.size(); i++) {
      double distance = line.firstTouch(images, i, start, unit, reach * (1 + Sightline.SLACK), 0);
      first = distance < least ? images.solid(i) : first;
      least = Math.min(least, distance);
    }
    return first == null
        ? Optional.empty()
        : Optional.of(new Solids.RayHit(first, Math.min(least, reach)));
  }

  /**
   * Finds convex pieces of obstacles that may be within a reach of a point, and counts them. A fine
   * mesh has too many, so of each obstacle it takes those that are nearest to a few points round
   * it.
   */
  public int findNear(SolidTree tree, double[] point, double reach) {
    startAt(tree, point);
    images.findAround(tree, start, reach);
    found.clear();
    for (int i = 0; i < images.size(); i++) {
      Body body = images.solid(i).body;
      int samples = body instanceof ConvexShape ? 1 : tree.box.dimensions() == 2 ? 9 : 27;
      for (int sample = 0; sample < samples; sample++) {
        for (int axis = 0, rest = sample; axis < 3; axis++, rest /= 3) {
          relative[axis] = start[axis] + ((rest + 1) % 3 - 1) * reach / 3;
        }
        nearest.distance(body, images.toBody(i, relative, relative), reach);
        long key = ((long) i << 32) + nearest.piece;
        if (nearest.piece < 0 && sample == 0) {
          break;
        } else if (nearest.piece >= 0 && !found.contains(key)) {
          found.add(key);
        }
      }
    }
    return found.size();
  }

  /** The distance to one of those found from a point near the first, which is negative inside. */
  public double distance(int number, double[] shift) {
    int image = (int) (found.getLong(number) >> 32);
    Solid solid = images.solid(image);
    images.toBody(image, Triples.add(start, 1, shift, relative), relative);
    double distance = solid.body.distance((int) found.getLong(number), relative, normal);
    turnNormal(solid);
    return distance;
  }

  /** The radius of one of those found, which is 0 unless it is a ball. */
  public double radius(int number) {
    return images.solid((int) (found.getLong(number) >> 32)).body instanceof ConvexShape shape
        ? shape.radius
        : 0;
  }

  /** The distance from a point to the nearest obstacle, or the reach if that is less. */
  public double nearest(SolidTree tree, double[] point, double reach) {
    startAt(tree, point);
    images.findAround(tree, start, reach);
    double least = reach;
    for (int i = 0; i < images.size(); i++) {
      double distance =
          nearest.distance(
              images.solid(i).body, images.toBody(i, start, relative), Math.max(0, least));
      if (distance < least) {
        least = distance;
        Triples.copy(nearest.normal, normal);
        turnNormal(images.solid(i));
      }
    }
    return least;
  }

  private void turnNormal(Solid solid) {
    if (solid.body instanceof ConvexShape shape) {
      shape.straighten(relative, normal);
    }
    solid.now.turn(normal);
  }

  private void startAt(SolidTree tree, double[] point) {
    for (int axis = 0; axis < 3; axis++) {
      start[axis] = axis < tree.box.dimensions() ? point[axis] : 0;
    }
    tree.wrap(start, relative);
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
    double length = Triples.normalize(unit);
    return length * scale;
  }
}
