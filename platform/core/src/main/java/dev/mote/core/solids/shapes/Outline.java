package dev.mote.core.solids.shapes;

import dev.mote.api.MoteException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.awt.geom.Line2D;
import java.util.stream.IntStream;

/** The sides of a polygon, with normals that point out of it, or of a path. */
final class Outline extends PieceSearch {
  final Faces faces;
  private final double[][] points;
  private final boolean closed;

  /** The numbers of the points, without those that repeat the one before. */
  private final IntArrayList kept = new IntArrayList();

  private final double[] along = new double[3];
  private int side;

  Outline(double[][] points, boolean closed) {
    this.points = points;
    this.closed = closed;
    for (int i = 0; i < points.length; i++) {
      if (i == 0 || !Triples.isZero(Triples.add(points[i], -1, points[i - 1], along))) {
        kept.add(i);
      }
    }
    if (closed && Triples.isZero(Triples.add(point(0), -1, point(kept.size() - 1), along))) {
      kept.removeInt(kept.size() - 1);
    }
    if (kept.size() < (closed ? 3 : 2)) {
      throw new MoteException(
          closed
              ? "a polygon needs at least 3 different points"
              : "a path needs at least 2 different points");
    }
    double area = 0;
    for (int i = 0; i < kept.size(); i++) {
      area += Triples.cross(point(i), point(i + 1), along)[2];
    }
    Faces.Builder builder = new Faces.Builder();
    for (int i = 0; i < kept.size() - (closed ? 0 : 1); i++) {
      Triples.add(point(i + 1), -1, point(i), along);
      double scale = Math.copySign(1 / Math.hypot(along[0], along[1]), area);
      builder.add(new double[] {along[1] * scale, -along[0] * scale, 0}, point(i), point(i + 1));
    }
    faces = new Faces(builder);
  }

  private double[] point(int number) {
    return points[kept.getInt(number % kept.size())];
  }

  /** Refuses a polygon that crosses or touches itself, since its inside would be in doubt. */
  void requireSimple(Body body) {
    for (side = 0; closed && side < kept.size(); side++) {
      Triples.add(point(side + 1), -1, point(side), along);
      search(body, 2);
      if (piece >= 0) {
        throw new MoteException(
            "the polygon crosses or touches itself: its side from point "
                + kept.getInt(side)
                + " meets its side from point "
                + kept.getInt(piece));
      }
    }
  }

  @Override
  protected double bound(int node) {
    return entry(node, point(side), along, 0);
  }

  @Override
  protected double value(Body body, int other) {
    if (other == side || (other + 1) % kept.size() == side) {
      return NEVER;
    }
    double[] a = point(side);
    double[] b = point(side + 1);
    double[] c = point(other);
    double[] d = point(other + 1);
    boolean meets;
    if (other == (side + 1) % kept.size()) {
      double[] onward = Triples.add(d, -1, c, new double[3]);
      meets = Triples.dot(along, onward) < 0 && Triples.cross(along, onward, onward)[2] == 0;
    } else {
      meets =
          overlap(a, b, c, d)
              && Line2D.linesIntersect(a[0], a[1], b[0], b[1], c[0], c[1], d[0], d[1]);
    }
    return meets ? 0 : NEVER;
  }

  /** Rounding could make two sides on one line seem to cross, so their bounds must overlap too. */
  private static boolean overlap(double[] a, double[] b, double[] c, double[] d) {
    return IntStream.range(0, 2)
        .allMatch(axis ->
            Math.max(a[axis], b[axis]) >= Math.min(c[axis], d[axis])
                && Math.max(c[axis], d[axis]) >= Math.min(a[axis], b[axis]));
  }
}
