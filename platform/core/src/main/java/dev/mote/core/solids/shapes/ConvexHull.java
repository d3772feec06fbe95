package dev.mote.core.solids.shapes;

import static dev.mote.core.solids.shapes.Triples.add;
import static dev.mote.core.solids.shapes.Triples.dot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The convex hull of points in a plane, by Andrew's monotone chain. */
final class ConvexHull {
  /** The distance to a face costs in proportion to its corners. */
  private static final int MOST_CORNERS = 8;

  private final double[] normal;

  /** Anticlockwise, and with the first again at the end. */
  private final List<double[]> corners = new ArrayList<>();

  /** The points are first moved into the plane. */
  ConvexHull(List<double[]> points, double[] middle, double[] normal) {
    this.normal = normal;
    double[] first = Triples.across(normal);
    double[] second = Triples.cross(normal, first, new double[3]);
    // A slanted direction, so that rounding does not decide the order along an upright side.
    double[] along = add(first, 0.618, second, first);
    List<double[]> sorted =
        points.stream()
            .map(point ->
                add(point, dot(middle, normal) - dot(point, normal), normal, new double[3]))
            .sorted(Comparator.comparingDouble(point -> dot(point, along)))
            .toList();
    chain(sorted);
    corners.removeLast();
    chain(sorted.reversed());
  }

  private void chain(List<double[]> sorted) {
    int start = corners.size();
    for (double[] point : sorted) {
      while (corners.size() >= start + 2
          && area(corners.get(corners.size() - 2), corners.getLast(), point) <= 0) {
        corners.removeLast();
      }
      corners.add(point);
    }
  }

  /** The area of a triangle, which is negative if it goes clockwise. */
  private double area(double[] a, double[] b, double[] c) {
    double[] side = add(b, -1, a, new double[3]);
    return dot(normal, Triples.cross(side, add(c, -1, a, new double[3]), side)) / 2;
  }

  double area() {
    double sum = 0;
    for (int i = 1; i < corners.size(); i++) {
      sum += area(corners.getFirst(), corners.get(i - 1), corners.get(i));
    }
    return sum;
  }

  double perimeter() {
    double sum = 0;
    for (int i = 1; i < corners.size(); i++) {
      sum += distance(i - 1, i);
    }
    return sum;
  }

  private double distance(int from, int to) {
    return Triples.length(add(corners.get(to), -1, corners.get(from), new double[3]));
  }

  /** Adds its inside, less a margin of at most the tolerance, unless nothing would be left. */
  boolean addFaces(Faces.Builder builder, double tolerance) {
    int farthest = 0;
    for (int i = 1; i < corners.size(); i++) {
      farthest = distance(0, i) > distance(0, farthest) ? i : farthest;
    }
    List<double[]> kept = new ArrayList<>();
    simplify(0, farthest, tolerance, kept);
    simplify(farthest, corners.size() - 1, tolerance, kept);
    addFaces(builder, kept);
    return kept.size() > 2;
  }

  /** Douglas and Peucker's method. It keeps the first corner, and not the last. */
  private void simplify(int from, int to, double tolerance, List<double[]> kept) {
    int farthest = -1;
    double most = tolerance * distance(from, to) / 2;
    for (int i = from + 1; i < to; i++) {
      double area = area(corners.get(from), corners.get(i), corners.get(to));
      farthest = area > most ? i : farthest;
      most = Math.max(most, area);
    }
    if (farthest < 0) {
      kept.add(corners.get(from));
    } else {
      simplify(from, farthest, tolerance, kept);
      simplify(farthest, to, tolerance, kept);
    }
  }

  /** One large face in the middle, and smaller ones round it. */
  private void addFaces(Faces.Builder builder, List<double[]> polygon) {
    if (polygon.size() < 3) {
      return;
    }
    double[][] face = new double[Math.min(polygon.size(), MOST_CORNERS)][];
    for (int i = 0, last = 0; i < face.length; i++) {
      int corner = (int) ((long) i * (polygon.size() - 1) / (face.length - 1));
      face[i] = polygon.get(corner);
      addFaces(builder, polygon.subList(last, corner + 1));
      last = corner;
    }
    builder.add(normal, face);
  }
}
