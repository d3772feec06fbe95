package dev.mote.core.space;

import dev.mote.api.Field;
import dev.mote.core.parallel.Crew;
import dev.mote.core.particles.IntList;
import dev.mote.core.particles.Particles;
import java.util.Arrays;

/** Moves particles, with all their fields, from this rank to others. */
final class Migration {
  private final Particles particles;
  private final Crew crew;
  private final IntList leaving = new IntList();
  private final IntList destinations = new IntList();
  private final IntList descending = new IntList();

  Migration(Particles particles, Crew crew) {
    this.particles = particles;
    this.crew = crew;
  }

  /** Takes rows in ascending order. */
  void add(int row, int rank) {
    if (rank != crew.rank()) {
      leaving.add(row);
      destinations.add(rank);
    }
  }

  void run() {
    try {
      exchange();
    } finally {
      leaving.clear();
      destinations.clear();
    }
  }

  private void exchange() {
    int fields = particles.fieldCount();
    int[] lengths = new int[crew.size()];
    for (int i = 0; i < leaving.size(); i++) {
      lengths[destinations.get(i)] = Math.addExact(lengths[destinations.get(i)], fields);
    }
    int[] next = new int[crew.size()];
    for (int rank = 1; rank < next.length; rank++) {
      next[rank] = next[rank - 1] + lengths[rank - 1];
    }
    double[] sent = new double[Math.multiplyExact(leaving.size(), fields)];
    descending.clear();
    for (int i = 0; i < leaving.size(); i++) {
      for (int index = 0; index < fields; index++) {
        Field field = particles.field(index);
        sent[next[destinations.get(i)]++] = particles.get(field, leaving.get(i));
      }
      descending.add(leaving.get(leaving.size() - 1 - i));
    }
    int[] receivedLengths = new int[crew.size()];
    crew.exchangeLengths(lengths, receivedLengths);
    double[] received = new double[Arrays.stream(receivedLengths).reduce(0, Math::addExact)];
    crew.exchange(sent, lengths, received, receivedLengths);
    particles.handOver(descending);
    particles.takeOver(received);
  }
}
