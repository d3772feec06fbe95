package dev.mote.core.step;

import dev.mote.api.Columns;
import dev.mote.api.Field;
import dev.mote.core.geometry.ImagePositions;
import dev.mote.core.model.WorldState;
import dev.mote.core.parallel.Workers;
import org.jspecify.annotations.Nullable;

/**
 * Runs an integrator's update and, while each chunk is still in the cache, the scans that would
 * follow it: for the edges, for the sites and for velocities that are not finite. It changes no
 * result. A chunk with anything to put right is left to the separate passes.
 */
final class FusedPass implements Workers.Task {
  private final WorldState state;
  private final double[][] velocities = {{}, {}, {}};
  private Columns.RowTask update = (_, _) -> {};
  private boolean moving;
  private @Nullable ImagePositions sites;
  private int checkedAxes;
  private volatile boolean finite;

  FusedPass(WorldState state) {
    this.state = state;
  }

  /** Returns whether the velocities were checked, and are all finite. */
  boolean run(Columns.RowTask update, boolean checkVelocities) {
    this.update = update;
    moving = state.edges.beginSurvey(state.box());
    sites = moving ? state.neighbours.imagesAhead() : null;
    checkedAxes = checkVelocities ? state.box().dimensions() : 0;
    for (int axis = 0; axis < checkedAxes; axis++) {
      velocities[axis] = state.particles.read(Field.velocity(axis));
    }
    finite = checkVelocities;
    state.workers.rows(state.particles.count(), this);
    return finite;
  }

  @Override
  public void run(int worker, int from, int to) {
    state.checkInterrupt();
    update.run(from, to);
    if (sites != null) {
      sites.place(worker, from, to);
    } else if (moving) {
      state.edges.survey(from, to);
    }
    for (int axis = 0; axis < checkedAxes; axis++) {
      if (!state.edges.scan.none(velocities[axis], -Double.MAX_VALUE, Double.MAX_VALUE, from, to)) {
        finite = false;
      }
    }
  }
}
