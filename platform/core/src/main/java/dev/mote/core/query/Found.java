package dev.mote.core.query;

/** A particle that a search came upon. They order by distance, then by id. */
public record Found(double distance, long id, int row) implements Comparable<Found> {
  @Override
  public int compareTo(Found other) {
    return distance != other.distance
        ? (distance < other.distance ? -1 : 1)
        : Long.compare(id, other.id);
  }
}
