package dev.mote.core.query;

import dev.mote.core.parallel.Communicator;

/** A particle that a search came upon. They order by distance, then by id. */
public record Found(double distance, long id, int row) implements Comparable<Found> {
  public static final Communicator.Codec<Found> CODEC =
      new Communicator.Codec<>(
          found -> new double[] {found.distance, (double) found.id},
          in -> new Found(in.get(), (long) in.get(), -1));

  @Override
  public int compareTo(Found other) {
    return distance != other.distance
        ? (distance < other.distance ? -1 : 1)
        : Long.compare(id, other.id);
  }
}
