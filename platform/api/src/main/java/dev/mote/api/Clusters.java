package dev.mote.api;

/**
 * The groups of particles that chains of near neighbours connect. A lone particle is a group too.
 *
 * @param sizes the number of particles in each group, falling; of equal groups, the one with the
 *     lowest id is first
 * @param labels for each particle in order of id, the place of its group in {@code sizes}
 */
@SuppressWarnings("ArrayRecordComponent") // They are long, and belong to the caller.
public record Clusters(int[] sizes, int[] labels) {
  public int count() {
    return sizes.length;
  }
}
