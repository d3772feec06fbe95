package dev.mote.api.expr;

import java.util.List;
import java.util.function.Function;

/**
 * The queries of {@link dev.mote.api.Queries}, in a {@link Formula}. A kernel that searches for
 * particles is scalar. A result holds until the same call runs again, and an argument that the
 * query would refuse fails.
 */
public interface QueryExprs {
  /** The particles that a query found, nearest first. */
  interface Results {
    Expr size();

    /** One that does not exist, if the index is not a whole number below the size. */
    ParticleExpr get(Expr index);
  }

  /**
   * What a ray meets first.
   *
   * @param particle one that does not exist, unless the ray meets a particle
   * @param obstacle its place in {@link dev.mote.api.World#obstacles}, or −1
   */
  record RayResult(Condition found, ParticleExpr particle, Expr obstacle, Expr distance) {}

  /** Numbers that one call of the formula collects, such as one for each result of a query. */
  interface NumberList {
    void add(Expr value);

    /** NaN, if the index is not a whole number below the count of those added. */
    Expr get(Expr index);
  }

  /** An empty list. It makes the kernel scalar, as a search does. */
  NumberList list();

  Results near(PointExpr point, Expr radius);

  /** The filter runs once, to record what is asked of each candidate. */
  Results nearest(
      PointExpr point, Expr count, Expr radius, Function<ParticleExpr, Condition> where);

  /** With {@code obstacles}, those stop the ray too. */
  RayResult raycast(
      PointExpr from,
      List<Expr> direction,
      Expr length,
      Function<ParticleExpr, Condition> where,
      boolean obstacles);

  /** Whether no obstacle lies between two points, the short way round. */
  Condition visible(PointExpr a, PointExpr b);

  /** The way from one point to another, by nearest image. */
  List<Expr> offset(PointExpr from, PointExpr to);
}
