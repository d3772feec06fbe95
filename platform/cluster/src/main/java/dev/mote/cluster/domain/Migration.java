package dev.mote.cluster.domain;

import dev.mote.core.particles.Particles;
import dev.mote.core.state.Stores;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Moves particles from this rank to others, with all that any store keeps for them. */
final class Migration {
  private final Particles particles;
  private final Stores stores;
  private final RankCommunicator communicator;

  Migration(Particles particles, Stores stores, RankCommunicator communicator) {
    this.particles = particles;
    this.stores = stores;
    this.communicator = communicator;
  }

  /** Takes what gives the rank to which each row belongs. */
  void run(IntUnaryOperator ownerOfRow) {
    DoubleArrayList[] parts =
        Stream.generate(DoubleArrayList::new)
            .limit(communicator.size())
            .toArray(DoubleArrayList[]::new);
    IntArrayList leaving = new IntArrayList();
    for (int row = particles.count() - 1; row >= 0; row--) {
      int owner = ownerOfRow.applyAsInt(row);
      if (owner != communicator.rank()) {
        leaving.add(row);
        stores.emigrate(row, parts[owner]::add);
      }
    }
    DoubleBuffer arriving = DoubleBuffer.wrap(exchange(parts));
    particles.rows.transfer(() -> {
      particles.rows.remove(leaving.elements(), leaving.size());
      while (arriving.hasRemaining()) {
        stores.immigrate(particles.count(), arriving);
        particles.rows.admit(1);
      }
    });
  }

  private double[] exchange(DoubleArrayList[] parts) {
    int[] lengths = Arrays.stream(parts).mapToInt(DoubleArrayList::size).toArray();
    int[] receivedLengths = new int[parts.length];
    communicator.exchangeLengths(lengths, receivedLengths);
    double[] received = new double[Arrays.stream(receivedLengths).reduce(0, Math::addExact)];
    communicator.exchange(
        Arrays.stream(parts).flatMapToDouble(DoubleArrayList::doubleStream).toArray(),
        lengths,
        received,
        receivedLengths);
    return received;
  }
}
