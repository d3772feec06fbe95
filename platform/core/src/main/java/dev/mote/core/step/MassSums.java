package dev.mote.core.step;

import dev.mote.api.Field;
import dev.mote.core.model.WorldState;
import dev.mote.core.particles.Particles;
import dev.mote.core.particles.TypeSet;
import dev.mote.kernel.call.ExactSum;
import dev.mote.kernel.routines.BulkSum;

/** Exact sums that are weighted by mass, over the particles of some types with a finite mass. */
final class MassSums {
  private final WorldState state;
  private final Particles particles;
  private final BulkSum bulk = new BulkSum(true);

  /** By row: the mass, or 0 for a particle that does not count. Velocities are always finite. */
  private final double[] weights;

  private final double[] terms;
  private long count;

  MassSums(WorldState state, TypeSet types) {
    this.state = state;
    particles = state.particles;
    weights = new double[particles.count()];
    terms = new double[weights.length];
    for (int row = 0; row < weights.length; row++) {
      double mass = particles.get(Field.MASS, row);
      if (Double.isFinite(mass) && types.has(particles.get(Field.TYPE, row))) {
        weights[row] = mass;
        count++;
      }
    }
  }

  long count() {
    long[] all = {count};
    state.communicator.sum(all);
    return all[0];
  }

  double mass() {
    return sum(weights);
  }

  double momentum(int axis) {
    double[] v = velocity(axis);
    for (int row = 0; row < terms.length; row++) {
      terms[row] = weights[row] * v[row];
    }
    return sum(terms);
  }

  /** The sum of m·v·v along two axes. */
  double flux(int axis, int other) {
    double[] first = velocity(axis);
    double[] second = velocity(other);
    for (int row = 0; row < terms.length; row++) {
      terms[row] = weights[row] * first[row] * second[row];
    }
    return sum(terms);
  }

  double twiceKinetic() {
    double[] vx = velocity(0);
    double[] vy = velocity(1);
    double[] vz = velocity(2);
    for (int row = 0; row < terms.length; row++) {
      double squared = vx[row] * vx[row] + vy[row] * vy[row] + vz[row] * vz[row];
      // The square of a finite speed may not be finite.
      terms[row] = weights[row] == 0 ? 0 : weights[row] * squared;
    }
    return sum(terms);
  }

  private double[] velocity(int axis) {
    return particles.read(Field.velocity(axis));
  }

  private double sum(double[] values) {
    ExactSum sum = new ExactSum();
    bulk.add(sum, values, values.length, 1);
    state.communicator.sum(sum.digits());
    return sum.value();
  }
}
