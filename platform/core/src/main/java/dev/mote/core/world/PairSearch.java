package dev.mote.core.world;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.api.Pair;
import dev.mote.core.model.WorldState;
import dev.mote.core.neighbours.NeighbourLists;
import dev.mote.core.parallel.Communicator;
import dev.mote.kernel.call.Distances;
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
    WorldState state = original.snapshot();
    Box box = state.box();
    NeighbourLists lists = state.neighbours.within(range);
    state.domain.refreshGhosts(Field.ID);
    double[] x = state.neighbours.images(0);
    double[] y = state.neighbours.images(1);
    double[] z = box.dimensions() == 3 ? state.neighbours.images(2) : state.particles.read(Field.Z);
    List<Pair> pairs = new ArrayList<>();
    for (int row = 0; row < state.particles.count(); row++) {
      long id = state.particles.id(row);
      for (int i = lists.start(row); i < lists.end(row); i++) {
        int other = lists.chunkOf(row).rows[i];
        double r =
            Math.sqrt(Distances.squared(x[row] - x[other], y[row] - y[other], z[row] - z[other]));
        if (r < range && id < state.particles.id(other)) {
          pairs.add(new Pair(id, state.particles.id(other), r));
        }
      }
    }
    pairs = state.communicator.gather(pairs, CODEC);
    pairs.sort(ORDER);
    return nearestImages(pairs);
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
