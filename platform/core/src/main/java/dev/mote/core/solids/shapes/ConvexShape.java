package dev.mote.core.solids.shapes;

import static dev.mote.core.solids.shapes.Triples.dot;

import dev.mote.api.Box;
import dev.mote.api.MoteException;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.Require;

/** An obstacle's shape about its centre. Every one is convex, and symmetric about that centre. */
public final class ConvexShape extends Body {
  /** Within this share of a segment's length, rounding turns its normal enough to matter. */
  private static final double NEAR = 1e-4;

  private final int dimensions;

  /** From the centre to a block's highest corner, or to a segment's end. */
  private final double[] arm = new double[3];

  public final double radius;

  ConvexShape(Shape shape, Box box) {
    super(copy(shape));
    dimensions = box.dimensions();
    radius =
        shape instanceof Shape.Ball ball
            ? Require.positive("an obstacle's radius", ball.radius())
            : 0;
    switch (shape) {
      case Shape.Ball ball -> span(box, "center", ball.center(), "center", ball.center());
      case Shape.Block block -> span(box, "min", block.min(), "max", block.max());
      case Shape.Segment _ when dimensions == 3 ->
          throw new MoteException("an obstacle with from and to needs a 2D world; use min and max");
      case Shape.Segment segment -> span(box, "from", segment.from(), "to", segment.to());
    }
    for (int axis = 0; axis < dimensions; axis++) {
      if (shape instanceof Shape.Block && !(arm[axis] > 0)) {
        throw new MoteException(
            "the obstacle has no extent: its max must be above its min along "
                + "xyz".charAt(axis));
      }
    }
    if (shape instanceof Shape.Segment && arm[0] == 0 && arm[1] == 0) {
      throw new MoteException("the obstacle has no extent: from and to are one point");
    }
  }

  private static Shape copy(Shape shape) {
    return switch (shape) {
      case Shape.Ball ball -> new Shape.Ball(ball.center().clone(), ball.radius());
      case Shape.Block block -> new Shape.Block(block.min().clone(), block.max().clone());
      case Shape.Segment segment -> new Shape.Segment(segment.from().clone(), segment.to().clone());
    };
  }

  private void span(Box box, String firstName, double[] first, String secondName, double[] second) {
    box.requireOnePerAxis(firstName, first.length);
    box.requireOnePerAxis(secondName, second.length);
    for (int axis = 0; axis < dimensions; axis++) {
      centre[axis] =
          Require.finite(firstName, first[axis]) / 2 + Require.finite(secondName, second[axis]) / 2;
      arm[axis] = second[axis] / 2 - first[axis] / 2;
    }
  }

  /** The shape with its centre somewhere else. */
  public Shape at(double[] place) {
    return switch ((Shape) given) {
      case Shape.Ball _ -> new Shape.Ball(along(place, 0), radius);
      case Shape.Block _ -> new Shape.Block(along(place, -1), along(place, 1));
      case Shape.Segment _ -> new Shape.Segment(along(place, -1), along(place, 1));
    };
  }

  private double[] along(double[] place, int arms) {
    double[] point = new double[dimensions];
    for (int axis = 0; axis < dimensions; axis++) {
      point[axis] = place[axis] + arms * arm[axis];
    }
    return point;
  }

  @Override
  public double reach(int axis) {
    return Math.abs(arm[axis]) + radius;
  }

  @Override
  public boolean isThick() {
    return !(given instanceof Shape.Segment);
  }

  @Override
  public boolean isFace(int piece, double[] normal) {
    return switch ((Shape) given) {
      case Shape.Ball _ -> true;
      case Shape.Block _ ->
          Math.max(Math.abs(normal[0]), Math.max(Math.abs(normal[1]), Math.abs(normal[2])))
              > ON_FACE;
      case Shape.Segment _ ->
          Math.abs(arm[0] * normal[1] - arm[1] * normal[0]) > ON_FACE * Triples.length(arm);
    };
  }

  @Override
  public double distance(int piece, double[] point, double[] normal) {
    boolean block = given instanceof Shape.Block;
    double share =
        given instanceof Shape.Segment ? Math.clamp(dot(point, arm) / dot(arm, arm), -1, 1) : 0;
    for (int axis = 0; axis < 3; axis++) {
      normal[axis] =
          point[axis]
              - (block ? Math.clamp(point[axis], -arm[axis], arm[axis]) : share * arm[axis]);
    }
    double length = Math.sqrt(dot(normal, normal));
    if (length == 0) {
      return block ? depth(point, normal) : onCore(normal);
    }
    for (int axis = 0; axis < 3; axis++) {
      normal[axis] /= length;
    }
    if (!block && length < NEAR * (Math.abs(arm[0]) + Math.abs(arm[1]))) {
      straighten(point, normal);
    }
    return length - radius;
  }

  /**
   * Takes the rounding out of a normal beside a segment. It grows as the point comes near, and
   * would let a line that is nearly parallel slip through.
   */
  public void straighten(double[] point, double[] normal) {
    if (given instanceof Shape.Segment && Math.abs(dot(point, arm)) < dot(arm, arm)) {
      double scale =
          Math.copySign(1 / Math.sqrt(dot(arm, arm)), arm[0] * normal[1] - arm[1] * normal[0]);
      normal[0] = -arm[1] * scale;
      normal[1] = arm[0] * scale;
    }
  }

  private double depth(double[] point, double[] normal) {
    int nearest = 0;
    for (int axis = 1; axis < dimensions; axis++) {
      nearest =
          arm[axis] - Math.abs(point[axis]) < arm[nearest] - Math.abs(point[nearest])
              ? axis
              : nearest;
    }
    normal[nearest] = point[nearest] < 0 ? -1 : 1;
    return Math.abs(point[nearest]) - arm[nearest];
  }

  /** From a ball's very centre any way is out, and from a segment either side. */
  private double onCore(double[] normal) {
    double length = Math.hypot(arm[0], arm[1]);
    normal[0] = length > 0 ? -arm[1] / length : 1;
    normal[1] = length > 0 ? arm[0] / length : 0;
    return -radius;
  }
}
