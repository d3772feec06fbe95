package dev.mote.molecular;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Motion;
import dev.mote.api.Require;
import dev.mote.api.World;
import java.util.Arrays;

/**
 * The fast inertial relaxation engine (Bitzek and others 2006), with the step back of Guénolé and
 * others (2020). Its arrays are in order of id, so no sum depends on the order of the rows.
 */
final class FireMinimizer {
  private static final double FIRST_STEERING = 0.25;
  private static final int PATIENCE = 5;

  /** The longest time step, in those of the world. */
  private static final double LONGEST = 100;

  /** How fast a limit on the time step is lifted, since deep overlaps are stiff only at first. */
  private static final double RECOVERY = 1.002;

  private final World world;
  private final Motion motion;
  private final Box box;
  private final int axes;
  private final double stride;
  private final double[] ids;
  private final double[] masses;

  /** For each row here: its place in the arrays of all particles, which are in order of id. */
  private final int[] places;

  private final double[][] ownVelocities;

  /** These two have a particle's components side by side. */
  private final double[] velocity;

  private final double[] force;

  private final double[] lastForce;
  private double dt;

  /** The longest time step that the stiffest motion has been found to allow. */
  private double ceiling;

  private double steering = FIRST_STEERING;
  private int downhill;
  private int reversals;

  /** Stops the particles, so that drag and the like exert no force. */
  FireMinimizer(World world, Motion motion, double stride) {
    this.world = world;
    this.motion = motion;
    motion.allowSplit();
    this.stride = stride;
    box = world.box();
    axes = box.dimensions();
    dt = motion.dt();
    ids = world.column(Field.ID);
    masses = world.column(Field.MASS);
    places = new int[ids.length];
    velocity = new double[ids.length * axes];
    force = new double[velocity.length];
    lastForce = new double[velocity.length];
    ceiling = LONGEST * dt;
    ownVelocities = new double[axes][];
    for (int axis = 0; axis < axes; axis++) {
      ownVelocities[axis] = world.column(Field.velocity(axis));
      Arrays.fill(motion.overwrite(Field.velocity(axis)), 0, motion.rows(), 0);
    }
  }

  void restoreVelocities() {
    for (int axis = 0; axis < axes; axis++) {
      double[] v = motion.overwrite(Field.velocity(axis));
      for (int row = 0; row < motion.rows(); row++) {
        v[row] = ownVelocities[axis][places[row]];
      }
    }
  }

  /** Evaluates the forces, and gives the largest that is free to move its particle. */
  double evaluateForces() {
    motion.forces();
    double[] idOfRow = motion.read(Field.ID);
    for (int row = 0; row < motion.rows(); row++) {
      places[row] = Arrays.binarySearch(ids, idOfRow[row]);
    }
    for (int axis = 0; axis < axes; axis++) {
      double[] f = world.column(Field.force(axis));
      double[] x = world.column(Field.position(axis));
      for (int i = 0; i < ids.length; i++) {
        boolean held = Double.isInfinite(masses[i]) || walled(axis, x[i], f[i]);
        force[i * axes + axis] = held ? 0 : f[i];
        velocity[i * axes + axis] *= held ? 0 : 1;
      }
    }
    double largest = 0;
    for (int i = 0; i < ids.length; i++) {
      double size = length(force, i);
      if (!Double.isFinite(size)) {
        throw new MoteException(
            "cannot minimize: the force on particle " + Require.text(ids[i]) + " is not finite");
      }
      largest = Math.max(largest, size);
      // One deep overlap would otherwise set the direction for all.
      limit(force, i, masses[i] * stride / (dt * dt));
    }
    return largest;
  }

  private boolean walled(int axis, double x, double push) {
    return box.edge(axis) == Edge.WALL
        && ((push < 0 && x <= box.origin(axis)) || (push > 0 && x >= box.max(axis)));
  }

  /**
   * Plain FIRE lengthens the time step until the stiffest vibration becomes unstable, and then
   * stops all particles. In a glass that recurs so often that the soft motions never gather speed.
   * Such a vibration first shows as forces that reverse from move to move, so the step is held
   * below that.
   */
  private void adjustCeiling() {
    // One reversal is only the passing of a minimum.
    reversals = dot(force, lastForce) < 0 ? reversals + 1 : 0;
    ceiling = reversals > 1 ? 0.9 * dt : Math.min(RECOVERY * ceiling, LONGEST * motion.dt());
    System.arraycopy(force, 0, lastForce, 0, force.length);
  }

  void move() {
    adjustCeiling();
    if (dot(force, velocity) < 0) {
      drift(-dt / 2);
      Arrays.fill(velocity, 0);
      dt /= 2;
      steering = FIRST_STEERING;
      downhill = 0;
    } else if (++downhill > PATIENCE) {
      dt *= 1.1;
      steering *= 0.99;
    }
    dt = Math.min(dt, ceiling);
    for (int at = 0; at < velocity.length; at++) {
      velocity[at] += dt * force[at] / masses[at / axes];
    }
    double turn = steering * Math.sqrt(dot(velocity, velocity) / dot(force, force));
    for (int at = 0; at < velocity.length; at++) {
      velocity[at] = (1 - steering) * velocity[at] + turn * force[at];
    }
    for (int i = 0; i < ids.length; i++) {
      limit(velocity, i, stride / dt);
    }
    drift(dt);
  }

  private void drift(double time) {
    for (int axis = 0; axis < axes; axis++) {
      double[] x = motion.write(Field.position(axis));
      boolean walls = box.edge(axis) == Edge.WALL;
      for (int row = 0; row < motion.rows(); row++) {
        double next = x[row] + time * velocity[places[row] * axes + axis];
        x[row] = walls ? Math.clamp(next, box.origin(axis), box.max(axis)) : next;
      }
    }
  }

  private double length(double[] vectors, int i) {
    double squared = 0;
    for (int at = i * axes; at < (i + 1) * axes; at++) {
      squared += vectors[at] * vectors[at];
    }
    return Math.sqrt(squared);
  }

  private void limit(double[] vectors, int i, double most) {
    double length = length(vectors, i);
    for (int axis = 0; axis < axes && length > most; axis++) {
      vectors[i * axes + axis] *= most / length;
    }
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int at = 0; at < a.length; at++) {
      sum += a[at] * b[at];
    }
    return sum;
  }
}
