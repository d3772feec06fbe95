package dev.mote.core;

import dev.mote.api.Hit;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.Require;
import dev.mote.core.query.Finds;
import dev.mote.core.query.Found;
import dev.mote.core.query.MergedFinds;
import dev.mote.core.query.NearestFirst;
import dev.mote.core.query.SpatialIndex;
import dev.mote.core.stages.Scene;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks a query's arguments, searches, and gives what was found as handles. */
final class Proximity {
  private final CoreWorld world;
  private final Scene scene;
  private final SpatialIndex index;

  Proximity(CoreWorld world, Scene scene) {
    this.world = world;
    this.scene = scene;
    this.index = new SpatialIndex(scene.particles);
  }

  List<Particle> near(Point point, double radius) {
    return handles(
        index.near(scene.box(), point.in(scene.box()), reach("radius", radius)),
        point.particleId());
  }

  List<Particle> nearest(Point point, long count, double radius, Predicate<Particle> where) {
    Require.notNegative("count", (double) count);
    NearestFirst search = index.around(scene.box(), point.in(scene.box()), reach("radius", radius));
    return take(search, point, count, where).stream().map(this::handle).toList();
  }

  List<Particle> within(double[] min, double[] max) {
    return handles(index.within(corner("min", min), corner("max", max)), 0);
  }

  Optional<Hit> raycast(Point from, double[] direction, double length, Predicate<Particle> where) {
    scene.box().requireOnePerAxis("a direction", direction.length);
    NearestFirst search = index.along(from.in(scene.box()), direction, reach("length", length));
    return take(search, from, 1, where).stream()
        .findFirst()
        .map(found -> new Hit(handle(found), found.distance()));
  }

  private static double reach(String what, double value) {
    return value == Double.POSITIVE_INFINITY ? value : Require.notNegative(what, value);
  }

  private double[] corner(String what, double[] corner) {
    scene.box().requireOnePerAxis(what, corner.length);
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
  private List<Found> take(NearestFirst search, Point from, long count, Predicate<Particle> where) {
    List<Found> taken = new ArrayList<>();
    boolean frozen = scene.frozen;
    scene.frozen = true;
    try {
      Supplier<@Nullable Found> finds =
          scene.crew.isSplit() ? new MergedFinds(search, scene.crew) : search::next;
      for (Found next; taken.size() < count && (next = finds.get()) != null; ) {
        if (next.id() != from.particleId() && where.test(handle(next))) {
          taken.add(next);
        }
      }
    } finally {
      scene.frozen = frozen;
    }
    return taken;
  }

  private List<Particle> handles(Finds finds, long withoutId) {
    if (scene.crew.isSplit()) {
      return MergedFinds.all(finds, scene.crew).stream()
          .filter(found -> found.id() != withoutId)
          .map(this::handle)
          .toList();
    }
    List<Particle> handles = new ArrayList<>(finds.size());
    for (int rank = 0; rank < finds.size(); rank++) {
      if (finds.id(rank) != withoutId) {
        handles.add(new Handle(world, finds.id(rank), finds.row(rank)));
      }
    }
    return Collections.unmodifiableList(handles);
  }

  private Particle handle(Found found) {
    return world.handle(found.id(), found.row());
  }
}
