package dev.mote.api;

/** Advances positions and velocities by one time step. */
@FunctionalInterface
public interface Integrator {
  /**
   * Takes the step. Whatever it must keep for each particle belongs in a hidden column, since
   * evaluating forces may reorder the particles.
   */
  void advance(Motion motion);
}
