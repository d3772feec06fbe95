package dev.mote.api;

import dev.mote.api.plugin.Extension;

/** Advances positions and velocities by one time step. A world chooses one by its name. */
public interface Integrator extends Extension {
  /**
   * Takes the step. Whatever it must keep for each particle belongs in a hidden column, since
   * evaluating forces may reorder the particles.
   */
  void advance(Motion motion);
}
