package dev.mote.gas;

import dev.mote.api.Field;
import dev.mote.api.Integrator;
import dev.mote.api.MoteException;
import dev.mote.api.Motion;
import dev.mote.api.World;
import java.util.function.DoubleSupplier;

/** Velocity Verlet, with event-driven motion in place of its drift. */
final class HardSphereIntegrator implements Integrator {
  private static final int VIRIAL = 0;
  private static final int COLLISIONS = 1;

  private final World world;
  private final DoubleSupplier restitution;
  private final double contactTime;

  HardSphereIntegrator(World world, DoubleSupplier restitution, double contactTime) {
    this.world = world;
    this.restitution = restitution;
    this.contactTime = contactTime;
    // Made now, so that measuring never has to.
    double[] _ = totals();
  }

  @Override
  public String name() {
    return "hard-spheres";
  }

  /** The mean of Σ r·F over the last step. */
  double virial() {
    return totals()[VIRIAL];
  }

  /** How many times two spheres have met. */
  double collisions() {
    return totals()[COLLISIONS];
  }

  private double[] totals() {
    return world.memory("hard-spheres tally", 2);
  }

  @Override
  public void advance(Motion motion) {
    if (!world.obstacles().isEmpty()) {
      throw new MoteException(
          "hard spheres cannot meet the obstacle '"
              + world.obstacles().getFirst().name()
              + "'; use a particle of infinite mass in its place");
    }
    CollisionResponse.Law law =
        new CollisionResponse.Law(restitution.getAsDouble(), world.options().bounce(), contactTime);
    motion.forcesIfStale();
    if (!halfKick(motion)) {
      // The engine now fails the step, and names the particle and the force to blame.
      return;
    }
    SphereState spheres = new SphereState(motion, world.box());
    CollisionResponse response = new CollisionResponse(spheres, law, motion);
    new CollisionLoop(spheres, response, motion).run();
    totals()[VIRIAL] = response.action() / motion.dt();
    totals()[COLLISIONS] += response.count();
    motion.forces();
    halfKick(motion);
  }

  /** Returns whether all velocities are still finite. */
  private static boolean halfKick(Motion motion) {
    double half = motion.dt() / 2;
    double[] mass = motion.read(Field.MASS);
    boolean finite = true;
    for (int axis = 0; axis < motion.dimensions(); axis++) {
      double[] f = motion.read(Field.force(axis));
      double[] v = motion.write(Field.velocity(axis));
      for (int row = 0, rows = motion.rows(); row < rows; row++) {
        if (Double.isFinite(mass[row])) {
          v[row] += half * f[row] / mass[row];
          finite &= Double.isFinite(v[row]);
        }
      }
    }
    return finite;
  }
}
