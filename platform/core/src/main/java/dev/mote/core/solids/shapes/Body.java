package dev.mote.core.solids.shapes;

import dev.mote.api.Box;
import dev.mote.api.Obstacle.Geometry;
import dev.mote.api.Obstacle.Shape;

/** An obstacle's form about the centre of its bounds, as a set of convex pieces. Immutable. */
public abstract sealed class Body permits ConvexShape, FacetedShape {
  /** A normal whose cosine with a face's own is above this belongs to the face, not its edge. */
  static final double ON_FACE = 1 - 1e-9;

  public final Geometry given;

  /** The centre as it was given. */
  public final double[] centre = new double[3];

  Body(Geometry given) {
    this.given = given;
  }

  /** Checks a geometry, and copies its arrays. */
  public static Body of(Geometry geometry, Box box) {
    return geometry instanceof Shape shape
        ? new ConvexShape(shape, box)
        : FacetedShape.from(geometry, box);
  }

  /** How far it reaches from its centre along an axis. */
  public abstract double reach(int axis);

  /** Whether it has an inside. */
  public abstract boolean isThick();

  /** A gap between its pieces that is narrower than this comes from rounding, and is closed. */
  public double seal() {
    return 0;
  }

  /**
   * The distance from a point to one piece, which is negative inside that; and the way out, as a
   * unit vector.
   */
  public abstract double distance(int piece, double[] point, double[] normal);

  /** The distance to the whole, which is negative inside, given the piece that is nearest. */
  public double signedDistance(int nearest, double[] point, double[] normal) {
    return distance(nearest, point, normal);
  }

  /** Whether a piece has this normal on a face, and not only at an edge or a corner. */
  public abstract boolean isFace(int piece, double[] normal);
}
