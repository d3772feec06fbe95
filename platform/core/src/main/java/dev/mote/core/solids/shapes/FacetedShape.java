package dev.mote.core.solids.shapes;

import dev.mote.api.Box;
import dev.mote.api.MoteException;
import dev.mote.api.Obstacle.Geometry;
import dev.mote.api.Require;
import dev.mote.core.state.Stores;
import java.util.stream.IntStream;

/** A polygon, a path or a mesh, whose pieces are its sides or its flat faces. */
public final class FacetedShape extends Body {
  private static final int MOST_PIECES = 10_000_000;

  /** Beyond these the fourth power of a length would overflow or vanish. */
  private static final double LARGEST = 1e60;

  private static final double SMALLEST = 1e-60;

  /** Files hold meshes as 32-bit numbers, whose error is below this share of a coordinate. */
  private static final double ROUNDING = 2e-7;

  /** A hash of the geometry as it was given. */
  public final long digest;

  final Faces faces;
  final FaceTree tree;
  private final double[] half = new double[3];
  private final double seal;

  static FacetedShape from(Geometry geometry, Box box) {
    return switch (geometry) {
      case Geometry.Polygon(double[] points) -> {
        double[] own = checked("polygon", points, 2, box);
        yield new FacetedShape(new Geometry.Polygon(own), own, 2);
      }
      case Geometry.Path(double[] points) -> {
        double[] own = checked("path", points, 2, box);
        yield new FacetedShape(new Geometry.Path(own), own, 2);
      }
      case Geometry.Mesh(double[] vertices, int[] triangles) -> {
        double[] own = checked("mesh", vertices, 3, box);
        yield new FacetedShape(new Geometry.Mesh(own, checked(triangles, own.length / 3)), own, 3);
      }
      default -> throw new IllegalArgumentException("a shape has no facets");
    };
  }

  private static double[] checked(String kind, double[] points, int dimensions, Box box) {
    if (box.dimensions() != dimensions) {
      throw new MoteException(
          "a "
              + kind
              + " needs a "
              + dimensions
              + "D world; use a "
              + (dimensions == 2 ? "mesh" : "polygon or a path"));
    } else if (points.length == 0 || points.length % dimensions != 0) {
      throw new MoteException(
          "a "
              + kind
              + " needs points of "
              + dimensions
              + " numbers each, and has "
              + points.length
              + " numbers");
    }
    for (int i = 0; i < points.length; i++) {
      if (!(Math.abs(points[i]) <= LARGEST)) {
        throw new MoteException(
            "point "
                + i / dimensions
                + " of the "
                + kind
                + " has the coordinate "
                + Require.text(points[i])
                + ", which must be finite and at most 1e60");
      }
    }
    return points.clone();
  }

  private static int[] checked(int[] triangles, int vertices) {
    if (triangles.length == 0 || triangles.length % 3 != 0) {
      throw new MoteException(
          "a mesh needs triangles of 3 vertex numbers each, and has "
              + triangles.length
              + " numbers");
    } else if (triangles.length / 3 > MOST_PIECES) {
      throw new MoteException(
          "a mesh can have at most " + MOST_PIECES + " triangles, not " + triangles.length / 3);
    }
    for (int i = 0; i < triangles.length; i++) {
      if (triangles[i] < 0 || triangles[i] >= vertices) {
        throw new MoteException(
            "triangle "
                + i / 3
                + " of the mesh names vertex "
                + triangles[i]
                + ", but the vertices are 0 to "
                + (vertices - 1));
      }
    }
    return triangles.clone();
  }

  private FacetedShape(Geometry given, double[] points, int dimensions) {
    super(given);
    int[] used =
        given instanceof Geometry.Mesh mesh
            ? mesh.triangles()
            : IntStream.range(0, points.length / 2).toArray();
    long hash = given instanceof Geometry.Polygon ? 1 : 0;
    double size = 0;
    double farthest = 0;
    for (int axis = 0; axis < dimensions; axis++) {
      double least = Double.POSITIVE_INFINITY;
      double most = Double.NEGATIVE_INFINITY;
      for (int point : used) {
        least = Math.min(least, points[dimensions * point + axis]);
        most = Math.max(most, points[dimensions * point + axis]);
        hash = Stores.mix(hash, points[dimensions * point + axis]);
      }
      centre[axis] = least / 2 + most / 2;
      half[axis] = most / 2 - least / 2;
      size = Math.max(size, most - least);
      farthest = Math.max(farthest, Math.max(-least, most));
    }
    if (size < SMALLEST) {
      throw new MoteException("the obstacle has no extent: all of its points are at one place");
    }
    digest = hash;
    double[][] local = new double[points.length / dimensions][3];
    for (int i = 0; i < points.length; i++) {
      local[i / dimensions][i % dimensions] = points[i] - centre[i % dimensions] + 0.0; // Never -0.
    }
    if (given instanceof Geometry.Mesh) {
      double tolerance = ROUNDING * Math.clamp(farthest, size, 100 * size);
      seal = 5 * tolerance;
      faces = new FlatPatches(local, used, tolerance).faces();
      tree = new FaceTree(faces);
    } else {
      Outline outline = new Outline(local, isThick());
      seal = 0;
      faces = outline.faces;
      tree = new FaceTree(faces);
      outline.requireSimple(this);
    }
  }

  @Override
  public double reach(int axis) {
    return half[axis] + seal;
  }

  @Override
  public boolean isThick() {
    return given instanceof Geometry.Polygon;
  }

  @Override
  public double seal() {
    return seal;
  }

  @Override
  public double distance(int piece, double[] point, double[] normal) {
    return faces.distance(piece, point, normal);
  }

  /** At a corner of a polygon the mean of the two sides' normals tells the inside. */
  @Override
  public double signedDistance(int nearest, double[] point, double[] normal) {
    double distance = faces.distance(nearest, point, normal);
    if (!isThick()) {
      return distance;
    }
    double outward = Triples.dot(normal, faces.normals, 3 * nearest);
    if (!isFace(nearest, normal)) {
      int from = faces.starts[nearest];
      double onward =
          Triples.dot(normal, faces.corners, from + 3) - Triples.dot(normal, faces.corners, from);
      int other = Math.floorMod(nearest + (onward > 0 ? 1 : -1), faces.count());
      outward += Triples.dot(normal, faces.normals, 3 * other);
    }
    for (int axis = 0; outward < 0 && axis < 2; axis++) {
      normal[axis] = -normal[axis];
    }
    return outward < 0 ? -distance : distance;
  }

  @Override
  public boolean isFace(int piece, double[] normal) {
    return Math.abs(Triples.dot(normal, faces.normals, 3 * piece)) > ON_FACE;
  }

  /**
   * Like {@link #distance}, but an edge that a ball grazes by no more than rounding counts as part
   * of its face, so that a seam does not turn a ball that slides over it.
   */
  public double smoothed(int piece, double[] point, double radius, double[] normal) {
    double height = faces.height(piece, point);
    if (seal == 0 || Math.abs(height) < radius - seal / 2) {
      return faces.distance(piece, point, normal);
    }
    for (int axis = 0; axis < 3; axis++) {
      normal[axis] = Math.signum(height) * faces.normals[3 * piece + axis];
    }
    return Math.abs(height);
  }
}
