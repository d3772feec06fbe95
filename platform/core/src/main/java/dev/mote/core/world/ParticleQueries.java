package dev.mote.core.world;

import dev.mote.api.Hit;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.Require;
import dev.mote.core.model.WorldState;
import dev.mote.core.query.Found;
import dev.mote.core.query.SpatialIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks a query's arguments, searches, and gives what was found as handles. */
final class ParticleQueries {
  private final CoreWorld world;
  private final WorldState state;
  private final SpatialIndex index;

  ParticleQueries(CoreWorld world, WorldState state) {
    this.world = world;
    this.state = state;
    this.index = state.index;
  }

  List<Particle> near(Point point, double radius) {
    return handles(
        index.near(state.box(), point.in(state.box()), reach("radius", radius)),
        point.particleId());
  }

  List<Particle> nearest(Point point, long count, double radius, Predicate<Particle> where) {
    Require.notNegative("count", (double) count);
    Supplier<@Nullable Found> search =
        index.around(state.box(), point.in(state.box()), reach("radius", radius));
    return take(search, point, count, where).stream().map(this::handle).toList();
  }

  List<Particle> within(double[] min, double[] max) {
    return handles(index.within(corner("min", min), corner("max", max)), 0);
  }

  Optional<Hit> raycast(Point from, double[] direction, double length, Predicate<Particle> where) {
    state.box().requireOnePerAxis("a direction", direction.length);
    Supplier<@Nullable Found> search =
        index.along(from.in(state.box()), direction, reach("length", length));
    return take(search, from, 1, where).stream()
        .findFirst()
        .map(found -> new Hit(handle(found), found.distance()));
  }

  static double reach(String what, double value) {
    return value == Double.POSITIVE_INFINITY ? value : Require.notNegative(what, value);
  }

  private double[] corner(String what, double[] corner) {
    state.box().requireOnePerAxis(what, corner.length);
    for (double bound : corner) {
      if (Double.isNaN(bound)) {
        throw Require.refusal("each element of " + what, "a number", bound);
      }
    }
    return corner;
  }

  /**
   * The world is frozen for the filter, since a change would pull the index from under the search.
   */
  private List<Found> take(
      Supplier<@Nullable Found> search, Point from, long count, Predicate<Particle> where) {
    List<Found> taken = new ArrayList<>();
    try (var _ = state.guard.freeze()) {
      Supplier<@Nullable Found> finds = state.communicator.merge(search, Found.CODEC);
      for (Found next; taken.size() < count && (next = finds.get()) != null; ) {
        if (next.id() != from.particleId() && where.test(handle(next))) {
          taken.add(next);
        }
      }
    }
    return taken;
  }

  private List<Particle> handles(List<Found> own, long withoutId) {
    List<Found> all = state.communicator.gather(own, Found.CODEC);
    all.sort(null);
    List<Particle> handles = new ArrayList<>(all.size());
    for (Found found : all) {
      if (found.id() != withoutId) {
        handles.add(handle(found));
      }
    }
    return Collections.unmodifiableList(handles);
  }

  private Particle handle(Found found) {
    return world.handle(found.id(), found.row());
  }
}
