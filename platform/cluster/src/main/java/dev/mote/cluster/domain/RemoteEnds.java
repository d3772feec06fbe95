package dev.mote.cluster.domain;

import dev.mote.core.domain.Directory;
import dev.mote.core.particles.Particles;
import java.util.Arrays;

/**
 * Of pairs that every rank knows, those with an end here. Where the other end is on another rank,
 * the two ranks send each other their ends' values.
 */
final class RemoteEnds implements Directory.PairEnds {
  private final Particles particles;
  private final RankCommunicator communicator;
  private final HaloExchange halo;

  RemoteEnds(Particles particles, RankCommunicator communicator) {
    this.particles = particles;
    this.communicator = communicator;
    halo = new HaloExchange(communicator);
  }

  @Override
  public void locate(long[] ids, int size, int length, int[] rows) {
    long[] owners = new long[length];
    for (int end = 0; end < length; end++) {
      rows[end] = particles.ids.rowOf((double) ids[end]);
      owners[end] = rows[end] < 0 ? 0 : communicator.rank();
    }
    communicator.sum(owners);
    for (int end = 0; end < length; end++) {
      int first = end - end % size;
      for (int other = first; rows[end] >= 0 && other < first + size; other++) {
        if (rows[other] < 0 && !holds(owners[other], owners, first, other)) {
          halo.add((int) owners[other], rows[end], 0);
        }
      }
    }
    halo.open();
    // Each rank has sent its ends in the order of this loop.
    int[] next = halo.starts();
    for (int end = 0; end < length; end++) {
      int first = end - end % size;
      if (rows[end] < 0 && holds(communicator.rank(), owners, first, first + size)) {
        rows[end] = ~next[(int) owners[end]]++;
      }
    }
  }

  /** Whether a rank owns one of some ends. */
  private static boolean holds(long rank, long[] owners, int from, int to) {
    for (int end = from; end < to; end++) {
      if (owners[end] == rank) {
        return true;
      }
    }
    return false;
  }

  @Override
  public double[] fetch(double[] column, double[] room) {
    halo.pack(column);
    double[] received = halo.send();
    if (room.length < halo.arriving()) {
      return Arrays.copyOf(received, received.length);
    }
    System.arraycopy(received, 0, room, 0, halo.arriving());
    return room;
  }
}
