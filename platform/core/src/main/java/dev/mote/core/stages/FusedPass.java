package dev.mote.core.stages;

import dev.mote.api.Columns;
import dev.mote.api.Field;
import dev.mote.core.parallel.Workers;
import dev.mote.core.space.Sites;
import org.jspecify.annotations.Nullable;

/**
 * Runs an integrator's update and, while each chunk is still in the cache, the scans that would
 * follow it: for the edges, for the sites and for velocities that are not finite. It changes no
 * result. A chunk with anything to put right is left to the separate passes.
 */
final class FusedPass implements Workers.Task {
  private final Scene scene;
  private final double[][] velocities = {{}, {}, {}};
  private Columns.RowTask update = (_, _) -> {};
  private boolean moving;
  private @Nullable Sites sites;
  private int checkedAxes;
  private volatile boolean finite;

  FusedPass(Scene scene) {
    this.scene = scene;
  }

  /** Returns whether the velocities were checked, and are all finite. */
  boolean run(Columns.RowTask update, boolean checkVelocities) {
    this.update = update;
    moving = scene.edges.beginSurvey(scene.box());
    sites = moving ? scene.neighbours.sitesAhead(scene.box()) : null;
    checkedAxes = checkVelocities ? scene.box().dimensions() : 0;
    for (int axis = 0; axis < checkedAxes; axis++) {
      velocities[axis] = scene.particles.read(Field.velocity(axis));
    }
    finite = checkVelocities;
    scene.workers.rows(scene.particles.count(), this);
    return finite;
  }

  @Override
  public void run(int worker, int from, int to) {
    scene.checkInterrupt();
    update.run(from, to);
    if (sites != null) {
      sites.place(worker, from, to);
    } else if (moving) {
      scene.edges.survey(from, to);
    }
    for (int axis = 0; axis < checkedAxes; axis++) {
      if (!scene.strays.none(velocities[axis], -Double.MAX_VALUE, Double.MAX_VALUE, from, to)) {
        finite = false;
      }
    }
  }
}
