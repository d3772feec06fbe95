package dev.mote.cluster.domain;

import dev.mote.api.Field;
import dev.mote.core.domain.Directory;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Particles;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies of the particles on other ranks that one stage's kernel looks up by id. Which those are
 * shows only as it runs, so it runs again until it has asked for none that was not fetched.
 */
final class RemoteParticleCache implements Directory.Lookups {
  private final Particles particles;
  private int firstRow;

  /** After {@link #fetchAll}: a copy of every particle. */
  private @Nullable Particles all;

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
    all = null;
    do {
      fetch(firstFreeRow);
      kernel.run();
    } while (wereMissed());
  }

  @Override
  public Particles fetchAll(int firstFreeRow) {
    int total = (int) particles.rows.total();
    Particles copy = new Particles(new Workers(1));
    copy.rows.prepare(total, 1);
    particles.rows.reserve(firstFreeRow + total);
    for (Field field : particles.fields.all()) {
      double[] values = communicator.gather(particles.read(field), particles.count());
      for (int row = 0; row < total; row++) {
        particles.rows.setFree(field, firstFreeRow + row, values[row]);
        if (field.isBuiltIn()) {
          copy.rows.setFree(field, row, values[row]);
        }
      }
    }
    copy.rows.admit(total);
    firstRow = firstFreeRow;
    all = copy;
    return copy;
  }

  @Override
  public int firstRow() {
    return firstRow;
  }

  /** Fetches those that the last run asked for, into the free rows from {@code first} on. */
  private void fetch(int first) {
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
    double[] received = communicator.gather(sent, sent.length);
    rows.clear();
    asked.forEach(id -> rows.put(id, -1));
    asked.clear();
    for (int k = 0; k < received.length / fields; k++) {
      rows.put(received[k * fields + Field.ID.index()], first + k);
    }
    particles.rows.reserve(first + received.length / fields);
    for (int at = 0; at < received.length; at++) {
      particles.rows.setFree(particles.fields.get(at % fields), first + at / fields, received[at]);
    }
  }

  /** Several threads may ask at once. */
  @Override
  public int applyAsInt(double id) {
    if (all != null) {
      int copied = all.ids.rowOf(id);
      return copied < 0 ? -1 : firstRow + copied;
    }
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
