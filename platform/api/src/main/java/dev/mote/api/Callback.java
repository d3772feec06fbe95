package dev.mote.api;

/** Ordinary code that a stage calls for each particle, or for each particle and neighbour. */
@FunctionalInterface
public interface Callback {
  /**
   * Handles one particle or pair.
   *
   * @return the force for {@code repel}, the energy for {@code potential}, and for {@code cull}
   *     anything but 0 to delete p; other stages ignore it
   */
  double call(Visit visit);
}
