package dev.mote.kernel;

import static dev.mote.api.Field.MASS;
import static dev.mote.api.Field.VX;
import static dev.mote.api.Field.VY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.mote.api.StageKind;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.Operator;
import dev.mote.kernel.ir.Operators;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OperatorTest {
  private static final double[] AWKWARD =
      DoubleStream.of(
              0,
              Double.MIN_VALUE,
              1e-310,
              1e-160,
              0.1,
              Math.nextDown(0.5),
              0.5,
              1,
              Math.nextUp(1.0),
              1.5,
              Math.PI / 2,
              2.5,
              3,
              Math.PI,
              33,
              709.7,
              740,
              1e5 * Math.PI,
              0x1p31,
              0x1p32 + 5.5,
              0x1p52 - 0.5,
              0x1p52 + 1,
              0x1p83 + 0x1p31,
              1e200,
              Double.MAX_VALUE,
              POSITIVE_INFINITY,
              NaN)
          .flatMap(value -> DoubleStream.of(value, -value))
          .toArray();

  private static final Set<Operator> APPROXIMATE =
      Set.of(Operator.EXP, Operator.LOG, Operator.SIN, Operator.COS, Operator.HYPOT);

  @ParameterizedTest
  @EnumSource
  void agreesWithPlainArithmetic(Operator operator) {
    compare(
        operator.operands() == 2,
        (a, b) -> operator.operands() == 2 ? a.apply(operator, b) : a.apply(operator),
        (a, b) -> Operators.apply(operator, a, b),
        APPROXIMATE.contains(operator) ? 2 : 0);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1, 2, 7, -1, -6, 0.5, -0.5, 2.5, 0.3})
  void raisesToConstants(double exponent) {
    compare(false, (a, b) -> a.pow(exponent), (a, b) -> StrictMath.pow(a, exponent), 6);
  }

  @Test
  void shiftsByConstants() {
    compare(
        false,
        (a, b) ->
            a.apply(Operator.SHIFT_RIGHT_UNSIGNED, a.code().constant(32))
                .apply(Operator.SHIFT_RIGHT, a.code().constant(3)),
        (a, b) -> (int) (long) (a % 0x1p32) >> 3,
        0);
  }

  /** The values are those that the ECMAScript specification prescribes. */
  @ParameterizedTest
  @CsvSource({
    "ROUND, -0.5, 0, -0.0",
    "ROUND, 2.5, 0, 3",
    "ROUND, -2.5, 0, -2",
    "ROUND, 0.49999999999999994, 0, 0",
    "REMAINDER, -4, 2, -0.0",
    "REMAINDER, 5.5, -2, 1.5",
    "POW, 1, Infinity, NaN",
    "POW, NaN, 0, 1",
    "BIT_OR, 4294967301.5, 0, 5",
    "BIT_OR, Infinity, 0, 0",
    "BIT_OR, 2147483648, 0, -2147483648",
    "SHIFT_RIGHT_UNSIGNED, -1, 0, 4294967295",
    "IMUL, 4294967295, 5, -5",
    "CLZ32, 0, 0, 32",
    "LOG2, 536870912, 0, 29",
    "LOG2, 0, 0, -Infinity",
    "F16ROUND, 65519.9, 0, 65504",
    "F16ROUND, 65520, 0, Infinity",
    "F16ROUND, 1.00048828125000022204, 0, 1.0009765625",
    "ACOSH, -2, 0, NaN",
    "ACOSH, 1, 0, 0",
    "ATANH, -1, 0, -Infinity",
    "ATANH, 2, 0, NaN",
    "ASINH, -0.0, 0, -0.0",
    "HYPOT, NaN, Infinity, Infinity",
    "MIN, 0, -0.0, -0.0"
  })
  void meansWhatJavaScriptMeans(Operator operator, double a, double b, Double expected) {
    assertThat(Double.valueOf(Operators.apply(operator, a, b))).isEqualTo(expected);
  }

  private static void compare(
      boolean binary, BinaryOperator<Expr> formula, DoubleBinaryOperator reference, int ulps) {
    int grid = AWKWARD.length * (binary ? AWKWARD.length : 1);
    Random random = new Random(1);
    double[] a = new double[grid + 501];
    double[] b = new double[a.length];
    Arrays.setAll(a, i -> i < grid ? AWKWARD[i % AWKWARD.length] : sample(random));
    Arrays.setAll(b, i -> i < grid ? AWKWARD[i / AWKWARD.length] : sample(random));
    double[] actual =
        new Scene(a.length, 2)
            .set(VX, a)
            .set(VY, b)
            .act(StageKind.EACH, c -> c.p().set(MASS, formula.apply(c.p().get(VX), c.p().get(VY))))
            .of(MASS);
    for (int i = 0; i < a.length; i++) {
      double expected = reference.applyAsDouble(a[i], b[i]);
      boolean near =
          expected != 0
              && Double.isFinite(expected)
              && Math.abs(actual[i] - expected) < (ulps + 0.5) * Math.ulp(expected);
      if (Double.compare(actual[i], expected) != 0 && !near) {
        fail("for %s and %s: %s, not %s", a[i], b[i], actual[i], expected);
      }
    }
  }

  private static double sample(Random random) {
    return Math.scalb(random.nextGaussian(), random.nextInt(-4, random.nextBoolean() ? 4 : 40));
  }
}
