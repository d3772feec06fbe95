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
  public void locate(long[] ids, int length, int[] rows) {
    long[] owners = new long[length];
    for (int end = 0; end < length; end++) {
      rows[end] = particles.ids.rowOf((double) ids[end]);
      owners[end] = rows[end] < 0 ? 0 : communicator.rank();
    }
    communicator.sum(owners);
    int[] places = new int[length];
    for (int end = 0; end < length; end++) {
      if (rows[end] >= 0 && rows[end ^ 1] < 0) {
        places[end] = halo.add((int) owners[end ^ 1], rows[end], 0);
      }
    }
    halo.open();
    int[] starts = halo.starts();
    for (int end = 0; end < length; end++) {
      if (rows[end] >= 0 && rows[end ^ 1] < 0) {
        rows[end ^ 1] = ~(starts[(int) owners[end ^ 1]] + places[end]);
      }
    }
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
