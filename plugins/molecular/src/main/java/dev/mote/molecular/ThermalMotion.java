package dev.mote.molecular;

import dev.mote.api.Columns;
import dev.mote.api.Field;
import dev.mote.api.Rule;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;

/** The exact totals that a thermostat needs, over the particles of finite mass. */
final class ThermalMotion {
  private static final Rule MOBILE =
      new Rule.Compiled(code -> code.result(mobile(code).toNumber()));
  private static final Rule TWICE_KINETIC = new Rule.Compiled(ThermalMotion::twiceKinetic);
  private static final Rule MASS = ofMobile(p -> p.get(Field.MASS));
  private static final List<Rule> MOMENTUM = byAxis((mass, v) -> v.mul(mass));
  private static final List<Rule> TWICE_KINETIC_ALONG = byAxis((mass, v) -> v.mul(v).mul(mass));

  /** As a share of the thermal momentum: above a file's rounding, and seldom met by chance. */
  private static final double AT_REST = 1e-3;

  private static final int STEPS_BETWEEN_CHECKS = 15;

  private final World world;
  private final String memory;

  ThermalMotion(World world, String behaviour) {
    this.world = world;
    memory = behaviour + ".axes";
  }

  double count() {
    return world.total(MOBILE);
  }

  double twiceKinetic() {
    return world.total(TWICE_KINETIC);
  }

  double twiceKinetic(int axis) {
    return world.total(TWICE_KINETIC_ALONG.get(axis));
  }

  /**
   * The axes along which the centre of mass is at rest, each of which takes a degree of freedom
   * away. It stays at rest only where momentum is kept, so this needs no knowledge of pins, walls
   * or outer forces. A drift that is kept counts as free, which gives the canonical ensemble too.
   */
  double restingAxes(double count, double twiceKinetic) {
    double[] known = world.memory(memory, 2);
    if (known[0]-- <= 0) {
      double thermal = Math.sqrt(world.total(MASS) * twiceKinetic / (count * world.dimensions()));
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

  /** Multiplies the velocities along an axis. */
  static void scale(Columns columns, int axis, double factor) {
    boolean allMove =
        columns.isConstant(Field.MASS) && Double.isFinite(columns.constant(Field.MASS));
    double[] mass = allMove ? null : columns.read(Field.MASS);
    double[] old = columns.read(Field.velocity(axis));
    double[] v = columns.overwrite(Field.velocity(axis));
    columns.parallel((from, to) -> {
      if (mass == null) {
        for (int row = from; row < to; row++) {
          v[row] = old[row] * factor;
        }
      } else {
        for (int row = from; row < to; row++) {
          v[row] = Double.isFinite(mass[row]) ? old[row] * factor : old[row];
        }
      }
    });
  }

  private static List<Rule> byAxis(BinaryOperator<Expr> ofMassAndVelocity) {
    return Stream.of(Field.VX, Field.VY, Field.VZ)
        .map(v -> ofMobile(p -> ofMassAndVelocity.apply(p.get(Field.MASS), p.get(v))))
        .toList();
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
