package dev.mote.api;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Searches by position. They see present positions, or in a particle callback those with which the
 * stage began, and change no bit of a run. The first after a step builds an index, which follows
 * changes by hand; the rest cost in proportion to what is nearby. A filter may not change the
 * world.
 */
public interface Queries {
  /** The particles closer than a radius, across wrapped edges too: nearest first, ties by id. */
  List<Particle> near(Point point, double radius);

  /**
   * The first {@code count} of {@link #near} that pass a filter, which is asked in that order.
   *
   * @param radius may be infinite
   */
  List<Particle> nearest(Point point, long count, double radius, Predicate<Particle> where);

  /** The nearest particle, if there is one. */
  default Optional<Particle> nearest(Point point) {
    return nearest(point, 1, Double.POSITIVE_INFINITY, _ -> true).stream().findFirst();
  }

  /** The particles with {@code min <= position < max}, by id. The bounds may be infinite. */
  List<Particle> within(double[] min, double[] max);

  /**
   * The first particle that passes a filter and whose sphere of {@code radius} a ray meets, ties by
   * id. The ray does not cross wrapped edges.
   *
   * @param direction of any length but 0
   * @param length how far the ray reaches; may be infinite
   */
  Optional<Hit> raycast(Point from, double[] direction, double length, Predicate<Particle> where);

  /** What an endless ray meets first. */
  default Optional<Hit> raycast(Point from, double... direction) {
    return raycast(from, direction, Double.POSITIVE_INFINITY, _ -> true);
  }

  /**
   * The first obstacle that a ray meets within a length, which may be infinite. The ray does not
   * cross wrapped edges.
   */
  Optional<ObstacleHit> raycastObstacles(Point from, double[] direction, double length);

  /** Whether no obstacle lies between two points, the short way round. */
  boolean visible(Point a, Point b);

  /** The way from one point to another, by nearest image. */
  double[] offset(Point from, Point to);
}
