package dev.mote.core.world;

import dev.mote.api.Pair;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.World;
import dev.mote.core.model.WorldState;
import dev.mote.core.parallel.Communicator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Lists the pairs within a range, with the grid that pair stages use but on a copy of the scene.
 */
final class PairSearch {
  private static final Comparator<Pair> ORDER =
      Comparator.comparingLong(Pair::lowerId)
          .thenComparingLong(Pair::higherId)
          .thenComparingDouble(Pair::r);

  private static final Communicator.Codec<Pair> CODEC =
      new Communicator.Codec<>(
          pair -> new double[] {(double) pair.lowerId(), (double) pair.higherId(), pair.r()},
          in -> new Pair((long) in.get(), (long) in.get(), in.get()));

  private PairSearch() {}

  static List<Pair> within(WorldState original, double range) {
    if (original.particles.rows.total() == 0) {
      return List.of();
    }
    if (!NearRows.reaches(original.box(), range)) {
      return byQueries(original.world, range);
    }
    WorldState state = original.snapshot();
    List<Pair> own = new ArrayList<>();
    new NearRows(state, range)
        .visit(
            0,
            state.particles.count(),
            (row, other, r) -> {
              long id = state.particles.id(row);
              long otherId = state.particles.id(other);
              // A pair with a ghost is also met from the other side.
              if (id < otherId || other < state.particles.count()) {
                own.add(new Pair(Math.min(id, otherId), Math.max(id, otherId), r));
              }
            });
    List<Pair> pairs = state.communicator.gather(own, CODEC);
    pairs.sort(ORDER);
    return nearestImages(pairs);
  }

  private static List<Pair> byQueries(World world, double range) {
    List<Pair> pairs = new ArrayList<>();
    for (Particle p : world.particles()) {
      for (Particle q : world.near(Point.of(p), range)) {
        if (p.id() < q.id()) {
          pairs.add(
              new Pair(
                  p.id(), q.id(), world.box().length(q.x() - p.x(), q.y() - p.y(), q.z() - p.z())));
        }
      }
    }
    pairs.sort(ORDER);
    return pairs;
  }

  /** A range above half a wrapped box finds a pair through several images; the nearest is first. */
  private static List<Pair> nearestImages(List<Pair> sorted) {
    List<Pair> once = new ArrayList<>(sorted.size());
    for (Pair pair : sorted) {
      if (once.isEmpty()
          || once.getLast().lowerId() != pair.lowerId()
          || once.getLast().higherId() != pair.higherId()) {
        once.add(pair);
      }
    }
    return once;
  }
}
