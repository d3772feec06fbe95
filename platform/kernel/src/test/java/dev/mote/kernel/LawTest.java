package dev.mote.kernel;

import static dev.mote.api.Field.FX;
import static dev.mote.api.Field.FY;
import static dev.mote.api.Field.RADIUS;
import static dev.mote.api.Field.X;
import static dev.mote.api.Field.Y;
import static dev.mote.api.StageKind.POTENTIAL;
import static dev.mote.api.StageKind.REPEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.StageKind;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.Formula;
import dev.mote.api.expr.Operator;
import dev.mote.api.expr.Spline;
import dev.mote.kernel.call.Purpose;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Operators;
import dev.mote.kernel.passes.RowLowering;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LawTest {
  private static final double[] DISTANCES = {0.4, 0.93, 1.3, 2.7};

  private static final List<UnaryOperator<Expr>> LENNARD_JONES =
      List.of(
          r -> r.pow(-12).sub(r.pow(-6)).mul(4),
          r -> one(r).div(r).pow(12).sub(one(r).div(r).pow(6)).mul(one(r).mul(4)),
          r -> one(r).mul(4).div(r.pow(12)).sub(one(r).mul(4).div(r.pow(6))),
          r -> {
            Expr s2 = one(r).div(r.mul(r));
            Expr s6 = s2.mul(s2).mul(s2);
            return s6.mul(s6).sub(s6).mul(4);
          },
          r -> {
            Expr s6 = one(r).div(r).pow(6);
            return s6.mul(4).mul(s6.sub(1));
          });

  @Test
  void lennardJonesTakesOneDivisionAndNoRoot() {
    for (UnaryOperator<Expr> law : LENNARD_JONES) {
      assertForce(law, r -> 48 * Math.pow(r, -13) - 24 * Math.pow(r, -7));
      List<Op> operations = operations(POTENTIAL, law);
      assertThat(operations).containsOnlyOnce(Op.DIVIDE).doesNotContain(Op.SQRT);
      // Three of them are for r², and three for adding to the force.
      assertThat(
              Collections.frequency(operations, Op.MULTIPLY)
                  + Collections.frequency(operations, Op.FMA))
          .isLessThanOrEqualTo(6 + (LENNARD_JONES.getLast().equals(law) ? 7 : 5));
    }
  }

  @Test
  void cutOffNeedsNoRoot() {
    UnaryOperator<Expr> law = r -> r.lt(1.3).select(r.pow(-6), r.code().constant(0));
    assertForce(law, r -> r < 1.3 ? 6 * Math.pow(r, -7) : 0);
    assertThat(operations(POTENTIAL, law)).doesNotContain(Op.SQRT);
  }

  @Test
  void aTableOverRIsDifferentiatedOnceWithFusedProducts() {
    Spline cubic = Spline.of(0, 4, new double[] {0, 1, 8, 27, 64});
    UnaryOperator<Expr> law = r -> cubic.at(r).div(r);
    assertForce(law, r -> -2 * r);
    assertThat(operations(POTENTIAL, law))
        .filteredOn(op -> op == Op.MULTIPLY || op == Op.ADD)
        .hasSizeLessThan(Simd.FUSED ? 9 : 30);
  }

  @Test
  void springTakesOneRootAndOneDivision() {
    assertThat(operations(REPEL, r -> one(r).mul(200).mul(r.neg().add(1))))
        .containsOnlyOnce(Op.DIVIDE, Op.SQRT);
  }

  @Test
  void differentiatesUsualLaws() {
    assertForce(r -> r.mul(-2).exp().div(r), r -> Math.exp(-2 * r) * (2 / r + 1 / (r * r)));
    assertForce(r -> r.pow(one(r).mul(-3.3)), r -> 3.3 * Math.pow(r, -4.3));
    assertForce(r -> r.sub(1.3).pow(2).mul(50), r -> -100 * (r - 1.3));
    assertForce(r -> r.neg().add(1).max(0).pow(2.5), r -> 2.5 * Math.pow(Math.max(0, 1 - r), 1.5));
    assertForce(r -> r.neg().add(1).max(0).sqrt(), r -> r < 1 ? 0.5 / Math.sqrt(1 - r) : 0);
    assertForce(
        r -> r.code().p().get(RADIUS).add(r.code().q().get(RADIUS)).div(r).pow(9),
        r -> 9 * Math.pow(0.75 / r, 9) / r);
  }

  @Test
  void anEnergyOutsideItsDomainGivesNoForce() {
    UnaryOperator<Expr> fene = r -> one(r).sub(r.div(1.5).pow(2)).log().mul(-33.75);
    assertThat(pair(1.6).act(POTENTIAL, formula(fene)).of(FX)[0]).isNaN();
    assertThat(operations(POTENTIAL, fene)).doesNotContain(Op.SQRT);
    assertForce(
        r -> r.lt(1.5).select(fene.apply(r), r.mul(2)),
        r -> r < 1.5 ? -30 * r / (1 - r * r / 2.25) : -2);
  }

  @Test
  void differentiatesThroughLoops() {
    assertForce(
        r -> {
          Code code = r.code();
          Code.Variable k = code.variable(code.constant(0));
          Code.Variable power = code.variable(code.constant(1));
          Code.Variable sum = code.variable(code.constant(0));
          code.loop(end -> {
            code.when(k.get().gt(r), end::exit);
            power.set(power.get().mul(r));
            sum.set(sum.get().add(power.get().mul(k.get().sqrt().add(1))));
            k.set(k.get().add(1));
          });
          return sum.get();
        },
        r -> -(1 + (r >= 1 ? 4 * r : 0) + (r >= 2 ? 3 * (1 + Math.sqrt(2)) * r * r : 0)));
  }

  @ParameterizedTest
  @EnumSource
  void differentiatesEveryOperator(Operator operator) {
    double offset = operator == Operator.ACOSH ? 1 : 0;
    DoubleUnaryOperator energy = r -> Operators.apply(operator, r * 0.7 + offset, r * r * 0.25);
    // Rounding to fewer bits is treated as no change.
    boolean rounds = operator == Operator.FROUND || operator == Operator.F16ROUND;
    double slope = (energy.applyAsDouble(0.9 + 1e-6) - energy.applyAsDouble(0.9 - 1e-6)) / 2e-6;
    UnaryOperator<Expr> law =
        r -> {
          Expr a = r.mul(0.7).add(offset);
          return operator.operands() == 1
              ? a.apply(operator)
              : a.apply(operator, r.mul(r).mul(0.25));
        };
    assertThat(pair(0.9).act(POTENTIAL, formula(law)).of(FX)[1])
        .isCloseTo(rounds ? -0.7 : -slope, within(1e-8));
  }

  @Test
  void survivesSiUnits() {
    double sigma = 3.4e-10;
    double r = 1.1 * sigma;
    Scene.Outcome outcome =
        pair(r).act(POTENTIAL, c -> c.result(c.constant(sigma).div(c.r()).pow(50).mul(1e-21)));
    assertThat(outcome.of(FX)[1] / (50e-21 * Math.pow(1.1, -50) / r)).isCloseTo(1, within(1e-13));
  }

  @Test
  void coincidentAndRemoteParticlesExertNothing() {
    Scene scene = new Scene(5, 2).set(X, 1, 1, 1.7e308, -1.7e308, -1.7e308).set(Y, 0, 0, 0, 0, 2);
    Scene.Outcome outcome = scene.set(FX, 1, 2, 3, 4, 5).act(REPEL, c -> c.result(c.r().pow(-2)));
    assertThat(outcome.of(FX)).containsExactly(1, 2, 3, 4, 5);
    assertThat(outcome.of(FY)).containsExactly(0, 0, 0, -0.25, 0.25);
  }

  @Test
  void measuresEnergyAndVirial() {
    Scene scene = new Scene(4, 3).set(X, 0, 0, 2, 9);
    Program program = scene.record(POTENTIAL, c -> c.result(c.r().mul(c.r()).add(1)));
    double[][] plain = scene.run(program, Purpose.MEASURE, false).outputs();
    assertThat(plain[Slots.ENERGY]).containsExactly(6, 6, 10, 0);
    assertThat(plain[Slots.VIRIAL]).containsExactly(-8, -8, -16, 0);
    assertThat(scene.run(program, Purpose.MEASURE, true).outputs()[Slots.ENERGY])
        .containsExactly(-14, -14, -10, 0);
    Program spring =
        scene.record(
            StageKind.PAIR_FORCE, c -> c.p().add(FX, c.q().get(X).sub(c.p().get(X)).mul(2)));
    assertThat(scene.run(spring, Purpose.MEASURE, false).outputs()[Slots.VIRIAL])
        .containsExactly(-8, -8, -16, 0);
  }

  private static Expr one(Expr r) {
    return r.code().uniform(() -> 1);
  }

  private static Formula formula(UnaryOperator<Expr> law) {
    return code -> code.result(law.apply(code.r()));
  }

  private static Scene pair(double r) {
    return new Scene(2, 3).set(X, 0, r).set(RADIUS, 0.5, 0.25);
  }

  private static void assertForce(UnaryOperator<Expr> energy, DoubleUnaryOperator force) {
    for (double r : DISTANCES) {
      double expected = force.applyAsDouble(r);
      assertThat(pair(r).act(POTENTIAL, formula(energy)).of(FX))
          .as("at %s", r)
          .containsExactly(new double[] {-expected, expected}, within(1e-13 * Math.abs(expected)));
    }
  }

  /** What the loop over neighbours does. */
  private static List<Op> operations(StageKind kind, UnaryOperator<Expr> law) {
    Graph graph =
        RowLowering.lower(
            new Graph(Simd.FUSED),
            pair(1).record(kind, formula(law)).recording(),
            Purpose.ACT,
            false,
            false,
            0);
    Loop loop = graph.top();
    while (loop.kind != Loop.Kind.NEIGHBOURS) {
      Node inner =
          loop.body().stream().filter(node -> node.op == Op.LOOP).findFirst().orElseThrow();
      loop = graph.loop(inner);
    }
    return loop.body().stream().map(node -> node.op).toList();
  }
}
