package dev.mote.core.solids;

import dev.mote.core.solids.shapes.Body;
import dev.mote.core.solids.shapes.ConvexShape;
import dev.mote.core.solids.shapes.FacetedShape;
import dev.mote.core.solids.shapes.NearestPiece;
import dev.mote.core.solids.shapes.PieceSearch;
import dev.mote.core.solids.shapes.Triples;

/** One thread's straight line, in the frame of one obstacle at a time. */
final class Sightline extends PieceSearch {
  /** Rounding must not decide about a line that just keeps its clearance, or a ray's very end. */
  static final double SLACK = 1e-9;

  /** A gap below this share of the lengths involved is a touch. Particles stop further out. */
  private static final double TOUCH = 1e-14;

  private static final int MOST_APPROACHES = 64;

  private final NearestPiece nearest = new NearestPiece();
  private final double[] start = new double[3];
  private final double[] unit = new double[3];
  private final double[] point = new double[3];
  private final double[] normal = new double[3];
  private double length;
  private double clearance;
  private double touch;

  /**
   * How far along a line it first meets an image, or infinity. With a clearance it meets a piece
   * that it comes that near to, unless one of its ends is as near as it ever comes.
   */
  double firstTouch(
      SolidImages images,
      int image,
      double[] from,
      double[] direction,
      double length,
      double clearance) {
    Solid solid = images.solid(image);
    Body body = solid.body;
    this.length = length;
    this.clearance = clearance;
    images.toBody(image, from, start);
    Triples.copy(direction, unit);
    solid.now.turnBack(unit);
    touch = body.seal() / 2;
    for (int axis = 0; axis < 3; axis++) {
      touch += TOUCH * (Math.abs(from[axis]) + Math.abs(solid.now.centre[axis]) + body.reach(axis));
    }
    // A polygon's sides are thin, so they would let a line start inside it, or go in from its rim.
    if (body instanceof FacetedShape
        && body.isThick()
        && nearest.distance(
                body, Triples.add(start, Math.min(length, touch / SLACK / 1e3), unit, point), 0)
            < -touch) {
      return nearest.distance(body, start, 2 * touch) > touch ? search(body, NEVER) : 0;
    }
    double along = search(body, body instanceof FacetedShape ? Math.nextUp(length) : NEVER);
    return piece < 0 ? NEVER : along;
  }

  @Override
  protected double bound(int node) {
    return Math.max(0, entry(node, start, unit, clearance + touch));
  }

  @Override
  protected double value(Body body, int tried) {
    double along = firstTouch(body, tried, clearance);
    if (along == NEVER || clearance == 0) {
      return along;
    }
    double ends = Math.min(distanceAt(body, tried, 0), distanceAt(body, tried, length));
    return firstTouch(body, tried, Math.clamp(ends, 0, clearance) * (1 - SLACK) - body.seal())
            == NEVER
        ? NEVER
        : 0;
  }

  private double distanceAt(Body body, int tried, double along) {
    double distance = body.distance(tried, Triples.add(start, along, unit, point), normal);
    if (body instanceof ConvexShape shape) {
      shape.straighten(point, normal);
    }
    return distance;
  }

  /** The distance to a convex piece is convex along a line, so Newton's steps never go too far. */
  private double firstTouch(Body body, int tried, double distance) {
    double keep = Math.max(0, distance);
    double along = 0;
    for (int approach = 0; approach < MOST_APPROACHES; approach++) {
      double gap = distanceAt(body, tried, along) - keep;
      double closing = -Triples.dot(unit, normal);
      if (gap <= touch) {
        // A line may start on a surface and leave it, and a thin wall has two sides to leave by.
        boolean leaves =
            closing <= 0 || (keep == 0 && (body instanceof FacetedShape || !body.isThick()));
        return approach == 0 && gap >= -touch && leaves ? NEVER : along;
      } else if (closing <= 0 || gap - closing * (length - along) >= -touch) {
        return NEVER;
      }
      along += gap / closing;
    }
    return along;
  }
}
