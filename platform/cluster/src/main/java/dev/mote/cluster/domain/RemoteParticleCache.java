package dev.mote.cluster.domain;

import dev.mote.api.Field;
import dev.mote.core.domain.Directory;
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
final class RemoteParticleCache implements Directory.Lookups {
  private final Particles particles;
  private final RankCommunicator communicator;
  private final Set<Double> asked = ConcurrentHashMap.newKeySet();

  /** The row of each id that was asked for, or −1 if no rank has it. */
  private final Map<Double, Integer> rows = new HashMap<>();

  RemoteParticleCache(Particles particles, RankCommunicator communicator) {
    this.particles = particles;
    this.communicator = communicator;
  }

  @Override
  public void run(int firstFreeRow, Runnable kernel) {
    do {
      fetch(firstFreeRow);
      kernel.run();
    } while (wereMissed());
  }

  /** Fetches those that the last run asked for, into the free rows from {@code firstRow} on. */
  private void fetch(int firstRow) {
    double[] own = asked.stream().mapToDouble(id -> id).toArray();
    int fields = particles.fields.count();
    double[] sent =
        Arrays.stream(communicator.gather(own, own.length))
            .distinct()
            .mapToInt(particles.ids::rowOf)
            .filter(row -> row >= 0)
            .boxed()
            .flatMapToDouble(row ->
                IntStream.range(0, fields)
                    .mapToDouble(index -> particles.get(particles.fields.get(index), row)))
            .toArray();
    double[] all = communicator.gather(sent, sent.length);
    rows.clear();
    asked.forEach(id -> rows.put(id, -1));
    asked.clear();
    for (int k = 0; k < all.length / fields; k++) {
      rows.put(all[k * fields + Field.ID.index()], firstRow + k);
    }
    particles.rows.reserve(firstRow + all.length / fields);
    for (int at = 0; at < all.length; at++) {
      particles.rows.setFree(particles.fields.get(at % fields), firstRow + at / fields, all[at]);
    }
  }

  /** Several threads may ask at once. */
  @Override
  public int applyAsInt(double id) {
    int row = particles.ids.rowOf(id);
    if (row >= 0 || !(id >= 1 && id < (double) particles.ids.next())) {
      return row;
    }
    asked.add(id);
    return rows.getOrDefault(id, -1);
  }

  /** Whether the last run, on any rank, asked for one that had not been fetched. */
  private boolean wereMissed() {
    boolean missed = communicator.any(!rows.keySet().containsAll(asked));
    if (missed) {
      asked.addAll(rows.keySet());
    }
    return missed;
  }
}
