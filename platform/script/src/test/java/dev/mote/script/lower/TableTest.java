package dev.mote.script.lower;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The global {@code table}, interpreted and compiled. */
class TableTest {
  private static final String TABLES =
      """
      const sampled = (from, to, n, f) => table(from, to, Array.from({ length: n }, (_, i) => f(from + (to - from) * i / (n - 1))));
      const cubic = x => x ** 3 - 2 * x + 1, curve = sampled(1, 4, 7, cubic), line = table(0, 1, new Float64Array([3, 5]));
      """;

  private static Twins run(String script) {
    Twins twins = Twins.SHARED.fresh();
    twins.runCompiled("{" + TABLES + script + "}");
    return twins;
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 5, 6, 40})
  void itGivesAPolynomialBackAndGoesOnAsItsTangents(int points) {
    int degree = Math.min(3, points - 1);
    Twins twins =
        run(
            "const t = sampled(1, 4, %d, x => x ** %d);".formatted(points, degree)
                + "each('it', p => { p.a = t(p.x) }); step()");
    double[] x = twins.column("x");
    for (int i = 0; i < x.length; i++) {
      double inside = Math.clamp(x[i], 1, 4);
      double expected =
          Math.pow(inside, degree) + degree * Math.pow(inside, degree - 1) * (x[i] - inside);
      assertThat(twins.column("a")[i]).isCloseTo(expected, within(1e-11));
    }
  }

  @Test
  void aPotentialHasTheForceOfItsFormula() {
    Twins twins =
        run(
            """
            const wave = sampled(0, 2.4, 2000, Math.cos);
            potential('it', { range: 2.4 }, r => wave(r) - Math.cos(r)); particle(1).a = measure().virial;
            potential('it', { range: 2.4 }, wave); particle(1).b = Math.round(measure().virial);
            particle(1).a = Math.abs(particle(1).a) < 1e-7;
            """);
    assertThat(twins.column("a")[0]).isEqualTo(1);
    assertThat(twins.column("b")[0]).isGreaterThan(5);
  }

  @Test
  void tablesCanBeChosenByTypeNestedAndReplaced() {
    Twins twins =
        run(
            """
            const byType = [curve, line, curve];
            each('it', p => { p.a = byType[p.type](line(p.x)); p.b = typeof line === 'function'; p.c = isNaN(line(NaN * p.x)) });
            step(); byType[0] = line; step()
            """);
    assertThat(twins.column("a")[0]).isEqualTo(9);
    assertThat(twins.column("b")).containsOnly(1);
    assertThat(twins.column("c")).containsOnly(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          table(0, 1, [1]) | at least 2 values, not 1
          table(1, 1, [1, 2]) | to must be above from
          table(0, Infinity, [1, 2]) | to must be a finite number
          table(0, 1, [1, NaN, 2]) | values[1] must be a finite number, not NaN
          table(0, 1, [1, 2, , 2]) | values[2] must be a number
          table(0, 1, [1e308, -1e308, 1e308]) | too large
          table(0, 1, 5) | values must be an array
          const t = table(0, 1, [1, 2]); each("it", p => { p.a = t(p) }); step() | the argument of a table must be a number
          """)
  void aDamagedTableIsRefused(String script, String cause) {
    assertThat(Twins.SHARED.fresh().attempt("{" + script + "}").orElseThrow()).contains(cause);
  }
}
