package dev.mote.render;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the edges that make a mesh readable: its rims and creases, which always show, and the edges
 * of its curved parts, which show where they are on the silhouette. Normals may point either way.
 */
final class MeshEdges {
  /** Vertices this close count as one, which closes small gaps. It is a pixel at the usual size. */
  private static final double GAP = 2e-3;

  /** A prism of 12 sides has creases, and one of 14 is round. */
  private static final double CREASE = Math.cos(Math.toRadians(27));

  private static final double FLAT = Math.cos(1e-4);
  private static final int CELLS_ALONG = 2 * (int) (1 / GAP) + 5;

  /** The triangles that meet at an edge, each as the direction from the edge into it. */
  private static final class Junction {
    final Vector3 from;
    final Vector3 to;
    final Vector3 first;
    Vector3 mostOpposite;
    boolean creased;

    Junction(Vector3 from, Vector3 to, Vector3 first) {
      this.from = from;
      this.to = to;
      this.first = first;
      mostOpposite = first;
    }

    void meet(Vector3 other) {
      creased |= Math.abs(other.dot(first)) < CREASE;
      if (other.dot(first) < mostOpposite.dot(first)) {
        mostOpposite = other;
      }
    }
  }

  /** For each cell of the size of a gap, the vertex that stands for all in it. */
  private final Map<Integer, Integer> cells = new HashMap<>();

  private final List<Vector3> welded = new ArrayList<>();
  private final Map<Long, Junction> edges = new LinkedHashMap<>();

  private MeshEdges() {}

  /** Gives {@link DrawnMesh#edges} for faces whose coordinates are from -1 to 1. */
  static float[] of(float[] faces) {
    MeshEdges found = new MeshEdges();
    for (int at = 0; at < faces.length; at += 9) {
      found.add(Vector3.at(faces, at), Vector3.at(faces, at + 3), Vector3.at(faces, at + 6));
    }
    return found.toArray();
  }

  private void add(Vector3 a, Vector3 b, Vector3 c) {
    Vector3 normal = b.minus(a).cross(c.minus(a));
    int i = weld(a);
    int j = weld(b);
    int k = weld(c);
    if (i != j && j != k && k != i && normal.dot(normal) > 0) {
      meet(i, j, normal.cross(b.minus(a)).unit());
      meet(j, k, normal.cross(c.minus(b)).unit());
      meet(k, i, normal.cross(a.minus(c)).unit());
    }
  }

  private void meet(int i, int j, Vector3 inward) {
    // A long's hash code is the exclusive or of its halves, so an odd factor spreads the keys.
    long key = (((long) Math.min(i, j) << 32) | Math.max(i, j)) * 0x9e3779b97f4a7c15L;
    edges
        .computeIfAbsent(key, _ -> new Junction(welded.get(i), welded.get(j), inward))
        .meet(inward);
  }

  private int weld(Vector3 vertex) {
    int cell = (cell(vertex.x()) * CELLS_ALONG + cell(vertex.y())) * CELLS_ALONG + cell(vertex.z());
    return cells.computeIfAbsent(cell, _ -> nearOrNew(vertex, cell));
  }

  private int nearOrNew(Vector3 vertex, int cell) {
    for (int around = 0; around < 27; around++) {
      int step =
          ((around / 9 - 1) * CELLS_ALONG + around / 3 % 3 - 1) * CELLS_ALONG + around % 3 - 1;
      Integer near = cells.get(cell + step);
      if (near != null && welded.get(near).minus(vertex).length() < GAP) {
        return near;
      }
    }
    welded.add(vertex);
    return welded.size() - 1;
  }

  private static int cell(double coordinate) {
    return (int) ((coordinate + 1) / GAP) + 1;
  }

  private float[] toArray() {
    FloatBuffer out = FloatBuffer.allocate(DrawnMesh.EDGE * edges.size());
    for (Junction edge : edges.values()) {
      double cosine = edge.first.dot(edge.mostOpposite);
      boolean always = edge.creased || cosine > 0;
      if (always || cosine > -FLAT) {
        Vector3 along = always ? Vector3.ZERO : edge.to.minus(edge.from).unit();
        for (Vector3 part :
            List.of(edge.from, edge.to, along.cross(edge.first), edge.mostOpposite.cross(along))) {
          out.put((float) part.x()).put((float) part.y()).put((float) part.z());
        }
      }
    }
    return Arrays.copyOf(out.array(), out.position());
  }
}
