package dev.mote.core.step;

import dev.mote.api.Field;
import dev.mote.api.GroupMeasurement;
import dev.mote.api.Measurement;
import dev.mote.core.model.ForceTally;
import dev.mote.core.model.WorldState;
import dev.mote.core.particles.Particles;
import dev.mote.core.particles.TypeSet;
import dev.mote.kernel.call.Draws;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The totals of motion, over the particles of finite mass. */
public record Kinetics(long count, double mass, double energy, List<Double> momentum) {
  private static final TypeSet ALL = new TypeSet(null);

  public static Kinetics of(WorldState state) {
    return of(state, ALL);
  }

  public static GroupMeasurement ofGroup(WorldState state, TypeSet types) {
    Kinetics kinetics = of(state, types);
    long[] count = {
      IntStream.range(0, state.particles.count()).filter(row -> has(state, types, row)).count()
    };
    state.communicator.sum(count);
    return new GroupMeasurement(
        count[0], kinetics.energy, kinetics.temperature(), kinetics.momentum);
  }

  private static boolean has(WorldState state, TypeSet types, int row) {
    return types.isAll() || types.has(state.particles.get(Field.TYPE, row));
  }

  private static Kinetics of(WorldState state, TypeSet types) {
    MassSums sums = new MassSums(state, types);
    return new Kinetics(
        sums.count(),
        sums.mass(),
        sums.twiceKinetic() / 2,
        IntStream.range(0, state.box().dimensions()).mapToObj(sums::momentum).toList());
  }

  /** The net momentum is not thermal, which takes away one particle's degrees of freedom. */
  double temperature() {
    return count < 2 ? 0 : 2 * energy / (double) (momentum.size() * (count - 1));
  }

  public Measurement measurement(WorldState state, PairTotals pairs) {
    return new Measurement(
        state.clock.step(),
        state.clock.time(),
        state.particles.rows.total(),
        energy,
        pairs.tally().energy(),
        energy + pairs.tally().energy(),
        pairs.tally().virial(),
        temperature(),
        (2 * energy + pairs.tally().virial()) / (momentum.size() * state.box().volume()),
        momentum,
        state.communicator.max(
            state.neighbours.checks > 0 ? state.neighbours.checks : pairs.checks()),
        pressureTensor(state, pairs.tally()));
  }

  private static List<List<Double>> pressureTensor(WorldState state, ForceTally tally) {
    int dimensions = state.box().dimensions();
    MassSums sums = new MassSums(state, ALL);
    Double[][] tensor = new Double[dimensions][dimensions];
    for (int a = 0; a < dimensions; a++) {
      for (int b = 0; b <= a; b++) {
        double flux = sums.flux(a, b);
        tensor[a][b] = (flux + tally.virial(a, b)) / state.box().volume();
        tensor[b][a] = (flux + tally.virial(b, a)) / state.box().volume();
      }
    }
    return Arrays.stream(tensor).map(List::of).toList();
  }

  public static void thermalize(WorldState state, double temperature, long key) {
    Particles particles = state.particles;
    setVelocities(
        state,
        (axis, row, v) ->
            Draws.gaussian(Draws.stream(key, particles.get(Field.ID, row)), axis)
                / Math.sqrt(particles.get(Field.MASS, row)));
    Kinetics drawn = of(state);
    setVelocities(state, (axis, row, v) -> v - drawn.momentum().get(axis) / drawn.mass());
    double present = of(state).temperature();
    double scale = present > 0 ? Math.sqrt(temperature / present) : 0;
    setVelocities(state, (axis, row, v) -> scale == 0 ? 0 : v * scale);
    particles.edits.noteByHand();
  }

  @FunctionalInterface
  private interface NewVelocity {
    double of(int axis, int row, double old);
  }

  private static void setVelocities(WorldState state, NewVelocity velocity) {
    double[] mass = state.particles.read(Field.MASS);
    for (int axis = 0; axis < state.box().dimensions(); axis++) {
      double[] v = state.particles.write(Field.velocity(axis));
      for (int row = 0; row < state.particles.count(); row++) {
        v[row] = Double.isFinite(mass[row]) ? velocity.of(axis, row, v[row]) : v[row];
      }
    }
  }
}
