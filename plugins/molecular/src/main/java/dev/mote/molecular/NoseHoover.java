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
import dev.mote.api.expr.ParticleExpr;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scales all velocities once a step, by the factor that a {@link NoseHooverChain} gives. */
public final class NoseHoover implements Behaviour {
  private static final Option<DoubleSupplier> TEMPERATURE =
      Option.liveNumber("temperature", "the temperature to hold", Require::positive);
  private static final Option<DoubleSupplier> DAMPING =
      Option.liveNumber("damping", "the time in which the temperature relaxes", Require::positive);

  private static final Rule MOBILE =
      new Rule.Compiled(code -> code.result(mobile(code).toNumber()));
  private static final Rule TWICE_KINETIC = new Rule.Compiled(NoseHoover::twiceKinetic);
  private static final Rule MASS = ofMobile(p -> p.get(Field.MASS));
  private static final List<Rule> MOMENTUM =
      Stream.of(Field.VX, Field.VY, Field.VZ)
          .map(v -> ofMobile(p -> p.get(v).mul(p.get(Field.MASS))))
          .toList();

  /** As a share of the thermal momentum: above a file's rounding, and seldom met by chance. */
  private static final double AT_REST = 1e-3;

  private static final int STEPS_BETWEEN_CHECKS = 15;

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
    world.memory(name(), NoseHooverChain.LENGTH);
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
    double mobile = world.total(MOBILE);
    double twiceKinetic = world.total(TWICE_KINETIC);
    double freedom = world.dimensions() * mobile - restingAxes(world, mobile, twiceKinetic);
    // With nothing to scale, the chain would only wind up.
    if (freedom <= 0 || twiceKinetic == 0) {
      return;
    }
    double scale =
        new NoseHooverChain(world.memory(name(), NoseHooverChain.LENGTH), freedom, damping)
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

  /**
   * The axes along which the centre of mass is at rest, each of which takes a degree of freedom
   * away. It stays at rest only where momentum is kept, so this needs no knowledge of pins, walls
   * or outer forces. A drift that is kept counts as free, which gives the canonical ensemble too.
   */
  private static double restingAxes(World world, double mobile, double twiceKinetic) {
    double[] known = world.memory("nose-hoover.axes", 2);
    if (known[0]-- <= 0) {
      double thermal = Math.sqrt(world.total(MASS) * twiceKinetic / (mobile * world.dimensions()));
      known[0] = STEPS_BETWEEN_CHECKS;
      known[1] =
          (double)
              MOMENTUM.stream()
                  .limit(world.dimensions())
                  .filter(rule -> Math.abs(world.total(rule)) < AT_REST * thermal)
                  .count();
    }
    return known[1];
  }

  private static Rule ofMobile(Function<ParticleExpr, Expr> term) {
    return new Rule.Compiled(
        code -> code.result(mobile(code).select(term.apply(code.p()), code.constant(0))));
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
