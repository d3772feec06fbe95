package dev.mote.core.stages;

import dev.mote.api.Field;
import dev.mote.core.parallel.Crew;
import dev.mote.core.particles.Particles;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Copies of the particles on other ranks that one stage's kernel looks up by id. Which those are
 * shows only as it runs, so it runs again until it has asked for none that was not fetched.
 */
final class Guests {
  private final Particles particles;
  private final Crew crew;
  private final Set<Double> asked = ConcurrentHashMap.newKeySet();

  /** The row of each id that was asked for, or −1 if no rank has it. */
  private final Map<Double, Integer> rows = new HashMap<>();

  Guests(Scene scene) {
    particles = scene.particles;
    crew = scene.crew;
  }

  /** Fetches those that the last run asked for, into the free rows from {@code firstRow} on. */
  void fetch(int firstRow) {
    double[] own = asked.stream().mapToDouble(id -> id).toArray();
    int fields = particles.fieldCount();
    double[] sent =
        Arrays.stream(crew.gather(own, own.length))
            .distinct()
            .mapToInt(particles::rowOf)
            .filter(row -> row >= 0)
            .boxed()
            .flatMapToDouble(row ->
                IntStream.range(0, fields)
                    .mapToDouble(index -> particles.get(particles.field(index), row)))
            .toArray();
    double[] all = crew.gather(sent, sent.length);
    rows.clear();
    asked.forEach(id -> rows.put(id, -1));
    asked.clear();
    for (int k = 0; k < all.length / fields; k++) {
      rows.put(all[k * fields + Field.ID.index()], firstRow + k);
    }
    particles.setFreeRows(firstRow, all);
  }

  /** Several threads may ask at once. */
  int rowOf(double id) {
    int row = particles.rowOf(id);
    if (row >= 0 || !(id >= 1 && id < (double) particles.nextId())) {
      return row;
    }
    asked.add(id);
    return rows.getOrDefault(id, -1);
  }

  /** Whether the last run, on any rank, asked for one that had not been fetched. */
  boolean wereMissed() {
    boolean missed = crew.any(!rows.keySet().containsAll(asked));
    if (missed) {
      asked.addAll(rows.keySet());
    }
    return missed;
  }
}
