package dev.mote.core;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.api.Pair;
import dev.mote.core.parallel.Crew;
import dev.mote.core.space.Lists;
import dev.mote.core.stages.Scene;
import dev.mote.kernel.call.Distances;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Lists the pairs within a range, with the grid that pair stages use but on a copy of the scene.
 */
final class PairSearch {
  private static final Comparator<Pair> ORDER =
      Comparator.comparingLong(Pair::lowerId)
          .thenComparingLong(Pair::higherId)
          .thenComparingDouble(Pair::r);

  private PairSearch() {}

  static List<Pair> within(Scene original, double range) {
    if (original.particles.total() == 0) {
      return List.of();
    }
    Scene scene = original.scratch();
    Box box = scene.box();
    Lists lists = scene.neighbours.listsOnce(scene.options, range);
    scene.domain.refreshGhosts(Field.ID);
    double[] x = scene.neighbours.sites(0);
    double[] y = scene.neighbours.sites(1);
    double[] z = box.dimensions() == 3 ? scene.neighbours.sites(2) : scene.particles.read(Field.Z);
    List<Pair> pairs = new ArrayList<>();
    for (int row = 0; row < scene.particles.count(); row++) {
      long id = scene.particles.id(row);
      for (int i = lists.start(row); i < lists.end(row); i++) {
        int other = lists.chunkOf(row).rows[i];
        double r =
            Math.sqrt(Distances.squared(x[row] - x[other], y[row] - y[other], z[row] - z[other]));
        if (r < range && id < scene.particles.id(other)) {
          pairs.add(new Pair(id, scene.particles.id(other), r));
        }
      }
    }
    if (scene.crew.isSplit()) {
      pairs = gathered(pairs, scene.crew);
    }
    pairs.sort(ORDER);
    return nearestImages(pairs);
  }

  private static List<Pair> gathered(List<Pair> own, Crew crew) {
    double[] sent =
        own.stream()
            .flatMapToDouble(pair ->
                DoubleStream.of((double) pair.lowerId(), (double) pair.higherId(), pair.r()))
            .toArray();
    double[] all = crew.gather(sent, sent.length);
    List<Pair> pairs = new ArrayList<>();
    for (int at = 0; at < all.length; at += 3) {
      pairs.add(new Pair((long) all[at], (long) all[at + 1], all[at + 2]));
    }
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
