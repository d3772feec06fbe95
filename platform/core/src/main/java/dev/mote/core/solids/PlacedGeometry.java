package dev.mote.core.solids;

import dev.mote.api.Obstacle.Geometry;
import dev.mote.api.Obstacle.Shape;
import dev.mote.core.solids.shapes.ConvexShape;
import dev.mote.core.solids.shapes.Triples;
import java.util.Arrays;

/** An obstacle's geometry where it is now, in the terms of the API. */
public final class PlacedGeometry {
  /** A block's corner has one bit for each axis. These wind anticlockwise, seen from outside. */
  private static final int[] BLOCK_TRIANGLES = {
    0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3,
    7, 1, 7, 5
  };

  private PlacedGeometry() {}

  public static Geometry of(Solid solid) {
    if (solid.body instanceof ConvexShape shape && (!solid.now.isTurned || shape.radius > 0)) {
      return shape.at(solid.now.centre);
    }
    double[] transform = transform(solid);
    return switch (solid.body.given) {
      case Geometry.Polygon polygon -> new Geometry.Polygon(moved(polygon.points(), 2, transform));
      case Geometry.Path path -> new Geometry.Path(moved(path.points(), 2, transform));
      case Geometry.Mesh mesh ->
          new Geometry.Mesh(moved(mesh.vertices(), 3, transform), mesh.triangles());
      case Shape.Segment segment ->
          new Shape.Segment(moved(segment.from(), 2, transform), moved(segment.to(), 2, transform));
      case Shape.Block block when block.min().length == 2 ->
          new Geometry.Polygon(moved(corners(block, 0, 1, 3, 2), 2, transform));
      case Shape.Block block ->
          new Geometry.Mesh(
              moved(corners(block, 0, 1, 2, 3, 4, 5, 6, 7), 3, transform), BLOCK_TRIANGLES.clone());
      case Shape.Ball _ -> throw new IllegalStateException("a ball is convex");
    };
  }

  /** See {@link dev.mote.api.Obstacle#transform}. */
  public static double[] transform(Solid solid) {
    double[] given = solid.body.centre.clone();
    solid.now.turn(given);
    double[] transform = Arrays.copyOf(solid.now.matrix, 12);
    System.arraycopy(Triples.add(solid.now.centre, -1, given, given), 0, transform, 9, 3);
    return transform;
  }

  private static double[] corners(Shape.Block block, int... corners) {
    int dimensions = block.min().length;
    double[] points = new double[dimensions * corners.length];
    Arrays.setAll(
        points,
        i ->
            (((corners[i / dimensions] >> (i % dimensions)) & 1) == 0 ? block.min() : block.max())
                [i % dimensions]);
    return points;
  }

  private static double[] moved(double[] points, int dimensions, double[] transform) {
    double[] moved = new double[points.length];
    for (int i = 0; i < points.length; i++) {
      int row = i % dimensions;
      for (int column = 0; column < dimensions; column++) {
        moved[i] += transform[3 * row + column] * points[i - row + column];
      }
      moved[i] += transform[9 + row];
    }
    return moved;
  }
}
