package dev.mote.core.query;

import dev.mote.api.Box;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives the particles in order of distance from a point. It searches the cells within a radius that
 * doubles, and turns to the trees when that has gone on for long.
 */
final class GrowingSearch implements Supplier<@Nullable Found> {
  private static final int MOST_ROUNDS = 5;

  private final LinkedCells cells;
  private final Forest forest;
  private final Box box;
  private final PointProbe probe;
  private final double radius;
  private Iterator<Found> ring = Collections.emptyIterator();
  private @Nullable NearestFirst rest;

  /** All that are closer than this have been listed. */
  private double covered;

  private int rounds;

  GrowingSearch(LinkedCells cells, Forest forest, Box box, PointProbe probe, double radius) {
    this.cells = cells;
    this.forest = forest;
    this.box = box;
    this.probe = probe;
    this.radius = radius;
  }

  @Override
  public @Nullable Found get() {
    while (!ring.hasNext() && rest == null && covered < radius) {
      grow();
    }
    if (ring.hasNext()) {
      return ring.next();
    }
    Found next = rest == null ? null : rest.get();
    while (rest != null && next != null && next.distance() < covered) {
      next = rest.get();
    }
    return next;
  }

  private void grow() {
    double reach = Math.min(radius, Math.scalb(cells.side(box), rounds));
    List<Found> found =
        rounds++ < MOST_ROUNDS ? cells.near(box, probe, reach > 0 ? reach : radius) : null;
    if (found == null) {
      rest = new NearestFirst(forest, probe, Math.nextDown(radius));
    } else {
      found.removeIf(one -> one.distance() < covered);
      found.sort(null);
      ring = found.iterator();
      covered = reach > 0 ? reach : radius;
    }
  }
}
