package dev.mote.render;

import dev.mote.api.Obstacle.Geometry;
import dev.mote.api.Obstacle.Shape;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * The faces and edges of a polygon, a path, a mesh or a block, worked out once however it then
 * moves. Coordinates run from -1 to 1 about its centre, with z 0 in 2D. Treat the arrays as
 * read-only.
 */
public final class DrawnMesh {
  /** The numbers for one of {@link #edges}. */
  public static final int EDGE = 12;

  private static final Map<Geometry, DrawnMesh> KNOWN =
      Collections.synchronizedMap(new WeakHashMap<>());
  private static final AtomicLong LAST_ID = new AtomicLong();

  /** Of a cuboid whose corners are numbered with a bit for each axis, set at the high face. */
  private static final int[] CUBOID = {
    0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3,
    7, 1, 7, 5
  };

  /** No other mesh of this process has it. */
  public final long id = LAST_ID.incrementAndGet();

  /** Nine numbers for each triangle: its corners. */
  public final float[] faces;

  /**
   * For each edge its two ends, and then two normals. It shows unless both normals point to the eye
   * or both away from it, so an edge that always shows has zeros there.
   */
  public final float[] edges;

  /** In the world, as the geometry was given. */
  final double[] center = new double[3];

  /** The length in the world that is 1 here. */
  final double unit;

  /** Half the size of its bounds along each axis. */
  final double[] reach = new double[3];

  static DrawnMesh of(Geometry given) {
    return KNOWN.computeIfAbsent(given, DrawnMesh::make);
  }

  private static DrawnMesh make(Geometry given) {
    return switch (given) {
      case Geometry.Mesh(double[] vertices, int[] triangles) ->
          new DrawnMesh(vertices, 3, triangles, 0);
      case Geometry.Path(double[] points) ->
          new DrawnMesh(points, 2, new int[0], points.length / 2 - 1);
      case Geometry.Polygon(double[] points) -> polygon(points);
      case Shape.Block(double[] min, double[] max) when min.length == 2 ->
          polygon(min[0], min[1], max[0], min[1], max[0], max[1], min[0], max[1]);
      case Shape.Block(double[] min, double[] max) -> {
        double[] corners = new double[24];
        Arrays.setAll(corners, i -> (((i / 3) >> (i % 3)) & 1) == 0 ? min[i % 3] : max[i % 3]);
        yield new DrawnMesh(corners, 3, CUBOID, 0);
      }
      case Shape.Ball _, Shape.Segment _ -> throw new IllegalArgumentException("it needs no mesh");
    };
  }

  private static DrawnMesh polygon(double... points) {
    int count = points.length / 2;
    double[] x = IntStream.range(0, count).mapToDouble(i -> points[2 * i]).toArray();
    double[] y = IntStream.range(0, count).mapToDouble(i -> points[2 * i + 1]).toArray();
    return new DrawnMesh(points, 2, EarClipping.triangles(x, y), count);
  }

  /** In 2D the edges are the first {@code sides} lines from each point to the next. */
  private DrawnMesh(double[] points, int axes, int[] triangles, int sides) {
    int count = points.length / axes;
    for (int axis = 0; axis < axes; axis++) {
      int along = axis;
      // A vertex that no triangle has may lie anywhere.
      DoubleSummaryStatistics bounds =
          (axes == 3 ? IntStream.of(triangles) : IntStream.range(0, count))
              .mapToDouble(i -> points[axes * i + along])
              .summaryStatistics();
      center[axis] = bounds.getMin() / 2 + bounds.getMax() / 2;
      reach[axis] = bounds.getMax() / 2 - bounds.getMin() / 2;
    }
    unit = Math.max(Math.max(reach[0], reach[1]), Math.max(reach[2], Double.MIN_NORMAL));
    Arrays.setAll(reach, axis -> reach[axis] / unit);
    faces = new float[3 * triangles.length];
    for (int corner = 0; corner < triangles.length; corner++) {
      copy(points, axes, triangles[corner], faces, 3 * corner);
    }
    edges = axes == 3 ? MeshEdges.of(faces) : new float[EDGE * sides];
    for (int side = 0; side < sides; side++) {
      copy(points, axes, side, edges, EDGE * side);
      copy(points, axes, (side + 1) % count, edges, EDGE * side + 3);
    }
  }

  private void copy(double[] points, int axes, int point, float[] to, int at) {
    for (int axis = 0; axis < axes; axis++) {
      to[at + axis] = (float) ((points[axes * point + axis] - center[axis]) / unit);
    }
  }
}
