package dev.mote.io.mesh;

import dev.mote.api.MoteException;
import dev.mote.api.Obstacle.Geometry;
import dev.mote.io.text.TextLines;
import dev.mote.render.EarClipping;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Gathers faces as triangles, and keeps one vertex for all corners that lie at the same point. */
final class MeshBuilder {
  static final int MOST_TRIANGLES = 1_000_000;
  static final int MOST_CORNERS = 10_000;

  /** Being comparable keeps a map quick when the hash codes of round coordinates collide. */
  record Vertex(double x, double y, double z) implements Comparable<Vertex> {
    private static final Comparator<Vertex> ORDER =
        Comparator.comparingDouble(Vertex::x)
            .thenComparingDouble(Vertex::y)
            .thenComparingDouble(Vertex::z);

    Vertex {
      // Adding zero turns -0 into 0.
      x += 0.0;
      y += 0.0;
      z += 0.0;
    }

    /** Reads three words of a line. */
    static Vertex of(TextLines lines, int firstWord) {
      return new Vertex(
          lines.finite(firstWord, "a vertex's x"),
          lines.finite(firstWord + 1, "a vertex's y"),
          lines.finite(firstWord + 2, "a vertex's z"));
    }

    double along(int axis) {
      return axis == 0 ? x : axis == 1 ? y : z;
    }

    @Override
    public int compareTo(Vertex other) {
      return ORDER.compare(this, other);
    }
  }

  private final Map<Vertex, Integer> indices = new HashMap<>();
  private final DoubleStream.Builder vertices = DoubleStream.builder();
  private final IntStream.Builder triangles = IntStream.builder();
  private int count;

  /** Adds a face of at least three corners, which may be concave. */
  void add(List<Vertex> corners) {
    count += corners.size() - 2;
    if (count > MOST_TRIANGLES) {
      throw new MoteException("it has more triangles than the limit of " + MOST_TRIANGLES);
    }
    for (int corner : corners.size() == 3 ? new int[] {0, 1, 2} : triangulate(corners)) {
      triangles.add(indices.computeIfAbsent(corners.get(corner), this::append));
    }
  }

  private int append(Vertex vertex) {
    vertices.add(vertex.x()).add(vertex.y()).add(vertex.z());
    return indices.size();
  }

  /** Cuts up a face as it looks along the axis from which it shows the most area. */
  private static int[] triangulate(List<Vertex> corners) {
    Vertex first = corners.getFirst();
    double[][] along = new double[3][];
    Arrays.setAll(
        along,
        axis -> corners.stream().mapToDouble(at -> at.along(axis) - first.along(axis)).toArray());
    int best = 0;
    for (int axis = 1; axis < 3; axis++) {
      if (area(along[axis], along[(axis + 1) % 3]) > area(along[best], along[(best + 1) % 3])) {
        best = axis;
      }
    }
    return EarClipping.triangles(along[best], along[(best + 1) % 3]);
  }

  /** Of a polygon whose first corner is the origin. */
  private static double area(double[] x, double[] y) {
    double twice = 0;
    for (int i = 1; i < x.length; i++) {
      twice += x[i - 1] * y[i] - x[i] * y[i - 1];
    }
    return Math.abs(twice) / 2;
  }

  Geometry.Mesh build() {
    if (count == 0) {
      throw new MoteException("it has no triangles");
    }
    return new Geometry.Mesh(vertices.build().toArray(), triangles.build().toArray());
  }
}
