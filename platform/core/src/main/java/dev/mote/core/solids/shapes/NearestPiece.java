package dev.mote.core.solids.shapes;

/** One thread's search for the piece of a body that is nearest to a point. */
public final class NearestPiece extends PieceSearch {
  /** The way out of the body after {@link #distance}, as a unit vector. */
  public final double[] normal = new double[3];

  private double[] point = normal;
  private double enough;
  private double[] viewer = normal;
  private double nearerThan;

  /**
   * The distance to a body, which is negative inside. If it is above the reach, it may be infinite.
   */
  public double distance(Body body, double[] point, double reach) {
    if (body instanceof ConvexShape) {
      piece = 0;
      return body.distance(0, point, normal);
    }
    find(body, point, body.isThick() && isInBounds(body, point) ? NEVER : reach, -NEVER, NEVER);
    return piece < 0 ? NEVER : body.signedDistance(piece, point, normal);
  }

  /** Whether a point is inside a body, or nearer to it than the reach. */
  public boolean isWithin(Body body, double[] point, double reach) {
    return body.isThick()
        ? distance(body, point, reach) < reach
        : find(body, point, reach, reach, NEVER);
  }

  /** Whether a piece is within a gap of a point, and also nearer to a viewer than some distance. */
  public boolean touchesNearer(
      Body body, double[] point, double gap, double[] viewer, double distance) {
    this.viewer = viewer;
    return find(body, point, gap, gap, distance);
  }

  private static boolean isInBounds(Body body, double[] point) {
    return Math.abs(point[0]) <= body.reach(0) && Math.abs(point[1]) <= body.reach(1);
  }

  private boolean find(Body body, double[] point, double reach, double enough, double nearerThan) {
    this.point = point;
    this.enough = enough;
    this.nearerThan = nearerThan;
    search(body, reach);
    return piece >= 0;
  }

  @Override
  protected double bound(int node) {
    return nearerThan < NEVER && tree().distance(node, viewer) >= nearerThan
        ? NEVER
        : tree().distance(node, point);
  }

  @Override
  protected double value(Body body, int piece) {
    if (nearerThan < NEVER && body.distance(piece, viewer, normal) >= nearerThan) {
      return NEVER;
    }
    double distance = body.distance(piece, point, normal);
    return distance < enough ? -NEVER : distance;
  }
}
