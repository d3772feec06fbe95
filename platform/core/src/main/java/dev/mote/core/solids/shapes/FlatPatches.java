package dev.mote.core.solids.shapes;

import static dev.mote.core.solids.shapes.Triples.add;
import static dev.mote.core.solids.shapes.Triples.dot;

import dev.mote.api.MoteException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns a mesh into faces. Triangles that share edges and lie in one plane are a patch, and a patch
 * that is convex becomes a few polygons, however many triangles it had.
 */
final class FlatPatches {
  /** A triangle whose height is below this share of its longest side has no area. */
  private static final double DEGENERATE = 1e-12;

  private final double[][] vertices;
  private final double tolerance;

  /** Three vertices for each triangle. An index into this also names the edge that starts there. */
  private final int[] corners;

  /** The edges between the same two vertices form a ring. */
  private final int[] nextEdge;

  /** For each triangle, its patch counted from 1. */
  private final int[] patchOf;

  private final Faces.Builder builder = new Faces.Builder();
  private final IntArrayList patch = new IntArrayList();
  private final double[] normal = new double[3];
  private final double[] middle = new double[3];
  private double area;

  FlatPatches(double[][] vertices, int[] triangles, double tolerance) {
    this.vertices = vertices;
    this.tolerance = tolerance;
    corners = distinct(welded(triangles));
    patchOf = new int[corners.length / 3];
    nextEdge = new int[corners.length];
    Long2IntOpenHashMap firsts = new Long2IntOpenHashMap(corners.length / 2);
    for (int edge = 0; edge < corners.length; edge++) {
      long key =
          ((long) Math.min(corners[edge], end(edge)) << 32) + Math.max(corners[edge], end(edge));
      int first = firsts.getOrDefault(key, edge);
      firsts.put(key, first);
      nextEdge[edge] = nextEdge[first];
      nextEdge[first] = edge;
    }
  }

  /** Gives vertices at the same place the same number. */
  private int[] welded(int[] triangles) {
    int[] order = IntStream.range(0, vertices.length).toArray();
    IntArrays.mergeSort(order, (a, b) -> Arrays.compare(vertices[a], vertices[b]));
    int[] same = new int[order.length];
    for (int i = 0; i < order.length; i++) {
      boolean repeats = i > 0 && Arrays.equals(vertices[order[i]], vertices[order[i - 1]]);
      same[order[i]] = repeats ? same[order[i - 1]] : order[i];
    }
    return Arrays.stream(triangles).map(vertex -> same[vertex]).toArray();
  }

  /** Leaves out the triangles that repeat another, or one of their own vertices. */
  private static int[] distinct(int[] all) {
    int[] order = IntStream.range(0, all.length / 3).map(triangle -> 3 * triangle).toArray();
    Arrays.stream(order).forEach(at -> Arrays.sort(all, at, at + 3));
    IntArrays.mergeSort(order, (a, b) -> Arrays.compare(all, a, a + 3, all, b, b + 3));
    IntArrayList kept = new IntArrayList();
    for (int i = 0; i < order.length; i++) {
      int at = order[i];
      boolean repeats =
          i > 0 && Arrays.equals(all, at, at + 3, all, order[i - 1], order[i - 1] + 3);
      if (!repeats && all[at] != all[at + 1] && all[at + 1] != all[at + 2]) {
        kept.addElements(kept.size(), all, at, 3);
      }
    }
    return kept.toIntArray();
  }

  private int end(int edge) {
    return corners[edge % 3 == 2 ? edge - 2 : edge + 1];
  }

  private double[] corner(int triangle, int number) {
    return vertices[corners[3 * triangle + number]];
  }

  Faces faces() {
    for (int seed = 0; seed < patchOf.length; seed++) {
      if (patchOf[seed] == 0 && hasArea(seed)) {
        grow(seed);
        if (patch.size() == 1 || !merge()) {
          patch.forEach(this::addTriangle);
        }
      }
    }
    Faces faces = new Faces(builder);
    if (faces.count() == 0) {
      throw new MoteException("the mesh has no surface: none of its triangles has an area");
    }
    return faces;
  }

  /** A triangle's normal, with twice its area as its length. */
  private double[] areaVector(int triangle) {
    double[] first = add(corner(triangle, 1), -1, corner(triangle, 0), new double[3]);
    return Triples.cross(
        first, add(corner(triangle, 2), -1, corner(triangle, 0), new double[3]), first);
  }

  private double length(int edge) {
    return Triples.length(add(vertices[end(edge)], -1, vertices[corners[edge]], new double[3]));
  }

  private boolean hasArea(int triangle) {
    double longest =
        Math.max(
            length(3 * triangle), Math.max(length(3 * triangle + 1), length(3 * triangle + 2)));
    return Triples.length(areaVector(triangle)) > DEGENERATE * longest * longest;
  }

  private void addTriangle(int triangle) {
    if (hasArea(triangle)) {
      double[] own = areaVector(triangle);
      Triples.normalize(own);
      builder.add(own, corner(triangle, 0), corner(triangle, 1), corner(triangle, 2));
    }
  }

  /** The plane is fitted anew as the patch grows, since one small triangle fixes it badly. */
  private void grow(int seed) {
    patch.clear();
    area = 0;
    double[] sum = new double[3];
    join(seed, seed + 1, sum);
    for (int i = 0; i < patch.size(); i++) {
      for (int edge = 3 * patch.getInt(i); edge < 3 * patch.getInt(i) + 3; edge++) {
        for (int other = nextEdge[edge]; other != edge; other = nextEdge[other]) {
          if (patchOf[other / 3] == 0 && isInPlane(other / 3, tolerance)) {
            join(other / 3, seed + 1, sum);
          }
        }
      }
    }
  }

  private void join(int triangle, int number, double[] sum) {
    patch.add(triangle);
    patchOf[triangle] = number;
    double[] own = areaVector(triangle);
    Triples.copy(add(sum, dot(sum, own) < 0 ? -1 : 1, own, sum), normal);
    Triples.normalize(normal);
    double more = Triples.length(own) / 2;
    area += more;
    for (int axis = 0; axis < 3; axis++) {
      double centroid =
          (corner(triangle, 0)[axis] + corner(triangle, 1)[axis] + corner(triangle, 2)[axis]) / 3;
      middle[axis] =
          patch.size() == 1 ? centroid : middle[axis] + (centroid - middle[axis]) * more / area;
    }
  }

  private boolean isInPlane(int triangle, double within) {
    for (int number = 0; number < 3; number++) {
      if (Math.abs(dot(corner(triangle, number), normal) - dot(middle, normal)) > within) {
        return false;
      }
    }
    return true;
  }

  /** A patch fills its convex hull if it has the same area, and its rim has the same length. */
  private boolean merge() {
    List<double[]> rim = new ArrayList<>();
    double rimLength = 0;
    for (int i = 0; i < patch.size(); i++) {
      int triangle = patch.getInt(i);
      if (!isInPlane(triangle, 1.5 * tolerance)) {
        return false;
      }
      for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (isOnRim(edge)) {
          rimLength += length(edge);
          rim.add(vertices[corners[edge]]);
          rim.add(vertices[end(edge)]);
        }
      }
    }
    if (rim.isEmpty()) {
      return false;
    }
    ConvexHull hull = new ConvexHull(rim, middle, normal);
    return Math.abs(hull.perimeter() - rimLength) <= 2 * tolerance
        && Math.abs(hull.area() - area) <= tolerance * rimLength
        && hull.addFaces(builder, tolerance);
  }

  private boolean isOnRim(int edge) {
    for (int other = nextEdge[edge]; other != edge; other = nextEdge[other]) {
      if (patchOf[other / 3] == patchOf[edge / 3]) {
        return false;
      }
    }
    return true;
  }
}
