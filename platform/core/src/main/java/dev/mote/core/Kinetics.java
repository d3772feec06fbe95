package dev.mote.core;

import dev.mote.api.Field;
import dev.mote.api.Measurement;
import dev.mote.core.parallel.ExactSum;
import dev.mote.core.particles.Particles;
import dev.mote.core.stages.PairTotals;
import dev.mote.core.stages.Scene;
import dev.mote.kernel.call.Draws;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The totals of motion, over the particles of finite mass. */
record Kinetics(long count, double mass, double energy, List<Double> momentum) {
  static Kinetics of(Scene scene) {
    Particles particles = scene.particles;
    double[] mass = particles.read(Field.MASS);
    double[] vx = particles.read(Field.VX);
    double[] vy = particles.read(Field.VY);
    double[] vz = particles.read(Field.VZ);
    return new Kinetics(
        (long) sum(scene, row -> 1),
        sum(scene, row -> mass[row]),
        sum(scene, row -> mass[row] * (vx[row] * vx[row] + vy[row] * vy[row] + vz[row] * vz[row]))
            / 2,
        IntStream.range(0, scene.box().dimensions())
            .mapToObj(axis -> particles.read(Field.velocity(axis)))
            .map(velocity -> sum(scene, row -> mass[row] * velocity[row]))
            .toList());
  }

  private static double sum(Scene scene, IntToDoubleFunction term) {
    double[] mass = scene.particles.read(Field.MASS);
    ExactSum sum = new ExactSum();
    for (int row = 0; row < scene.particles.count(); row++) {
      if (Double.isFinite(mass[row])) {
        sum.add(term.applyAsDouble(row));
      }
    }
    scene.domain.reduceSum(sum.digits());
    return sum.value();
  }

  /** The net momentum is not thermal, which takes away one particle's degrees of freedom. */
  double temperature() {
    return count < 2 ? 0 : 2 * energy / (double) (momentum.size() * (count - 1));
  }

  Measurement measurement(Scene scene, PairTotals pairs) {
    return new Measurement(
        scene.clock.step(),
        scene.clock.time(),
        scene.particles.total(),
        energy,
        pairs.potential(),
        energy + pairs.potential(),
        pairs.virial(),
        temperature(),
        (2 * energy + pairs.virial()) / (momentum.size() * scene.box().volume()),
        momentum,
        scene.domain.reduceMax(scene.checks > 0 ? scene.checks : pairs.checks()));
  }

  static void thermalize(Scene scene, double temperature, long key) {
    Particles particles = scene.particles;
    setVelocities(
        scene,
        (axis, row, v) ->
            Draws.gaussian(Draws.stream(key, particles.get(Field.ID, row)), axis)
                / Math.sqrt(particles.get(Field.MASS, row)));
    Kinetics drawn = of(scene);
    setVelocities(scene, (axis, row, v) -> v - drawn.momentum().get(axis) / drawn.mass());
    double present = of(scene).temperature();
    double scale = present > 0 ? Math.sqrt(temperature / present) : 0;
    setVelocities(scene, (axis, row, v) -> scale == 0 ? 0 : v * scale);
    scene.forcesStale = true;
  }

  @FunctionalInterface
  private interface NewVelocity {
    double of(int axis, int row, double old);
  }

  private static void setVelocities(Scene scene, NewVelocity velocity) {
    double[] mass = scene.particles.read(Field.MASS);
    for (int axis = 0; axis < scene.box().dimensions(); axis++) {
      double[] v = scene.particles.write(Field.velocity(axis));
      for (int row = 0; row < scene.particles.count(); row++) {
        v[row] = Double.isFinite(mass[row]) ? velocity.of(axis, row, v[row]) : v[row];
      }
    }
  }
}
