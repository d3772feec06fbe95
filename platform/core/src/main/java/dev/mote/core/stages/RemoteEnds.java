package dev.mote.core.stages;

import dev.mote.core.parallel.Crew;
import dev.mote.core.particles.Particles;
import dev.mote.core.space.ListedPairs;
import dev.mote.core.space.Route;
import java.util.Arrays;

/**
 * Of pairs that every rank knows, those with an end here. Where the other end is on another rank,
 * the two ranks send each other their ends' values.
 */
final class RemoteEnds {
  private final Particles particles;
  private final Crew crew;
  private final Route route;

  RemoteEnds(Scene scene) {
    particles = scene.particles;
    crew = scene.crew;
    route = new Route(crew);
  }

  /** Takes two ids and a tag for each pair. A remote end becomes the complement of its place. */
  void list(long[] ids, int[] tags, int count, ListedPairs pairs) {
    int[] rows = new int[2 * count];
    long[] owners = new long[rows.length];
    for (int end = 0; end < rows.length; end++) {
      rows[end] = particles.rowOf((double) ids[end]);
      owners[end] = rows[end] < 0 ? 0 : crew.rank();
    }
    crew.sum(owners);
    int[] places = new int[rows.length];
    for (int end = 0; end < rows.length; end++) {
      if (rows[end] >= 0 && rows[end ^ 1] < 0) {
        places[end] = route.add((int) owners[end ^ 1], rows[end], 0);
      }
    }
    route.open();
    int[] starts = route.starts();
    for (int end = 0; end < rows.length; end++) {
      int other = rows[end ^ 1];
      if (rows[end] >= 0) {
        pairs.addSide(
            rows[end],
            other >= 0 ? other : ~(starts[(int) owners[end ^ 1]] + places[end]),
            tags[end / 2]);
      }
    }
  }

  /** The remote ends' values of a column, in the given array if that is long enough. */
  double[] fetch(double[] column, double[] room) {
    route.pack(column);
    double[] received = route.send();
    if (room.length < route.arriving()) {
      return Arrays.copyOf(received, received.length);
    }
    System.arraycopy(received, 0, room, 0, route.arriving());
    return room;
  }
}
