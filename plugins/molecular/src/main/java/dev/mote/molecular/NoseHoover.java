package dev.mote.molecular;

import dev.mote.api.Columns;
import dev.mote.api.Field;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Scales all velocities once a step, by the factor that a {@link Chain} gives. */
public final class NoseHoover implements Behaviour {
  private static final Option<DoubleSupplier> TEMPERATURE =
      Option.liveNumber("temperature", "the temperature to hold", Require::positive);
  private static final Option<DoubleSupplier> DAMPING =
      Option.liveNumber("damping", "the time in which the temperature relaxes", Require::positive);

  private static final Rule MOBILE =
      new Rule.Compiled(code -> code.result(mobile(code).toNumber()));
  private static final Rule TWICE_KINETIC = new Rule.Compiled(NoseHoover::twiceKinetic);

  @Override
  public String name() {
    return "nose-hoover";
  }

  @Override
  public String help() {
    return "Holds a temperature with no randomness, by a Nosé-Hoover chain.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(TEMPERATURE, DAMPING);
  }

  @Override
  public @Nullable Object apply(World world, Options options) {
    DoubleSupplier temperature = options.get(TEMPERATURE);
    DoubleSupplier damping = options.get(DAMPING);
    requireResolved(world, damping.getAsDouble());
    world.memory(name(), Chain.LENGTH);
    world.define(
        StageSpec.of(StageKind.EACH, name()),
        new Rule.OverColumns(
            columns -> step(world, columns, temperature.getAsDouble(), damping.getAsDouble())));
    return null;
  }

  private static void requireResolved(World world, double damping) {
    double dt = world.options().dt();
    if (damping < dt) {
      throw Require.refusal("damping", "a time of at least dt, " + Require.text(dt), damping);
    }
  }

  private void step(World world, Columns columns, double temperature, double damping) {
    requireResolved(world, damping);
    columns.allowSplit();
    double[] mass = columns.read(Field.MASS);
    double freedom = world.dimensions() * (world.total(MOBILE) - 1);
    double twiceKinetic = world.total(TWICE_KINETIC);
    // With nothing to scale, the chain would only wind up.
    if (freedom <= 0 || twiceKinetic == 0) {
      return;
    }
    double scale =
        new Chain(world.memory(name(), Chain.LENGTH), freedom, damping)
            .advance(twiceKinetic / (freedom * temperature), world.options().dt());
    for (int axis = 0; axis < world.dimensions(); axis++) {
      double[] old = columns.read(Field.velocity(axis));
      double[] v = columns.overwrite(Field.velocity(axis));
      columns.parallel((from, to) -> {
        for (int row = from; row < to; row++) {
          v[row] = Double.isFinite(mass[row]) ? old[row] * scale : old[row];
        }
      });
    }
  }

  private static Condition mobile(Code code) {
    return code.p().get(Field.MASS).lt(Double.POSITIVE_INFINITY);
  }

  private static void twiceKinetic(Code code) {
    Expr squared = code.constant(0);
    for (int axis = 0; axis < code.world().dimensions(); axis++) {
      Expr v = code.p().get(Field.velocity(axis));
      squared = squared.add(v.mul(v));
    }
    code.result(mobile(code).select(squared.mul(code.p().get(Field.MASS)), code.constant(0)));
  }
}
