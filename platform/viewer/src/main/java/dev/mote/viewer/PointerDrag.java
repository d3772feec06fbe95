package dev.mote.viewer;

import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.World;
import dev.mote.render.DrawnBox;
import dev.mote.render.Vector3;

/** Sweeps particles along with a drag, so that on the screen they move as fast as the pointer. */
final class PointerDrag {
  /** The share of the particles' mean spacing that they may cover in a step; more would tunnel. */
  private static final double LONGEST_STRIDE = 0.1;

  /** The seconds in which a particle right under the pointer gains 63% of the pointer's speed. */
  private static final double GRIP_SECONDS = 0.03;

  /** At higher rates, to keep up with the pointer would be too slow a motion to notice. */
  private static final double HIGHEST_RATE = 1000;

  private PointerDrag() {}

  /**
   * Pushes along the drag, and never brakes.
   *
   * @param seconds how long the drag took
   * @param rate the steps a second at which the user sees the world move
   */
  static void apply(World world, PageRequest.Stir stir, double seconds, double rate) {
    int dimensions = world.dimensions();
    Vector3 by = dimensions == 2 ? new Vector3(stir.by().x(), stir.by().y(), 0) : stir.by();
    if (by.length() == 0) {
      return;
    }
    Vector3 heading = by.times(1 / by.length());
    double steps = seconds * Math.min(rate, HIGHEST_RATE);
    double spacing = Math.pow(world.box().volume() / (double) world.count(), 1.0 / dimensions);
    double stride =
        Math.min(by.length() * new DrawnBox(world.box()).unit / steps, LONGEST_STRIDE * spacing);
    double speed = stride / world.options().dt();
    for (PointerRay.Touched touched : stir.pointer().touched(world)) {
      Particle particle = world.particle(touched.id()).orElseThrow();
      double lag = speed;
      for (int axis = 0; axis < dimensions; axis++) {
        lag -= particle.get(Field.velocity(axis)) * heading.along(axis);
      }
      double aside = touched.aside() / Math.max(stir.pointer().radius(), touched.radius());
      double grip = -Math.expm1(-(1 - aside * aside) * seconds / GRIP_SECONDS);
      if (lag > 0 && Double.isFinite(particle.get(Field.MASS))) {
        for (int axis = 0; axis < dimensions; axis++) {
          particle.add(Field.velocity(axis), grip * lag * heading.along(axis));
        }
      }
    }
  }
}
