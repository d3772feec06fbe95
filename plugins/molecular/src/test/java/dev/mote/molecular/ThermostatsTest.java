package dev.mote.molecular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThermostatsTest {
  private static final Map<String, Double> BATH = Map.of("temperature", 1.5, "damping", 0.05);
  private static final int BLOCKS = 20;

  @RegisterExtension final MolecularFixture lab = new MolecularFixture();

  /** Within four standard errors from block averages, which must be small enough to tell. */
  static void assertMean(double[] samples, double expected, double largestError) {
    int size = samples.length / BLOCKS;
    double[] means =
        IntStream.range(0, BLOCKS)
            .mapToDouble(i -> Arrays.stream(samples, i * size, (i + 1) * size).sum() / size)
            .toArray();
    double mean = Arrays.stream(means).sum() / BLOCKS;
    double squares = Arrays.stream(means).map(x -> (x - mean) * (x - mean)).sum();
    double error = Math.sqrt(squares / (BLOCKS * (BLOCKS - 1)));
    assertThat(error).isLessThan(largestError * expected);
    assertThat(mean).isCloseTo(expected, within(4 * error));
  }

  @ParameterizedTest
  @CsvSource({
    "langevin, 2, true",
    "langevin, 3, false",
    "nose-hoover, 2, false",
    "nose-hoover, 3, true"
  })
  void theKineticEnergyIsCanonical(String thermostat, int dimensions, boolean beforeMove) {
    World world = lab.crystal(dimensions, dimensions == 2 ? 6 : 4, 1);
    world.use("lennard-jones", Map.of("range", 2.2));
    if (beforeMove) {
      world.use(thermostat, BATH);
    }
    world.move();
    world.use(thermostat, BATH);
    world.step(500);
    double freedom = dimensions * (world.count() - (thermostat.equals("langevin") ? 0.0 : 1.0));
    double[] temperatures = new double[2000];
    for (int i = 0; i < temperatures.length; i++) {
      world.step(5);
      for (int axis = 0; axis < dimensions; axis++) {
        temperatures[i] +=
            Arrays.stream(world.peek(Field.velocity(axis)), 0, (int) world.count())
                    .map(v -> v * v)
                    .sum()
                / freedom;
      }
    }
    assertMean(temperatures, 1.5, 0.01);
    assertMean(
        Arrays.stream(temperatures).map(t -> (t - 1.5) * (t - 1.5)).toArray(),
        2 * 1.5 * 1.5 / freedom,
        0.1);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void freeParticlesDiffuseAsEinsteinSaid(int dimensions) {
    World world = lab.world(MolecularFixture.wrapped(dimensions, 1), 1);
    world.add(2000, (p, _) -> p.set(Field.MASS, 2));
    world.thermalize(1.5);
    world.move();
    world.use("langevin", BATH);
    Object msd = world.use("msd", Map.of());
    world.step(400);
    // The first damping time of the two time units is spent in free flight.
    double expected = 1.5 * 0.05 / 2 * (1 - 0.05 / 2);
    assertThat(MolecularFixture.result(msd, "diffusion") / expected)
        .isCloseTo(1, within(4 * Math.sqrt(2.0 / (dimensions * 2000))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"langevin", "nose-hoover"})
  void anInfiniteMassKeepsItsVelocity(String thermostat) {
    World world = lab.crystal(2, 6, 1);
    Particle piston = world.add(Map.of(Field.MASS, Double.POSITIVE_INFINITY, Field.VX, 3.0));
    world.use(thermostat, BATH);
    world.step(20);
    assertThat(piston.get(Field.VX)).isEqualTo(3);
    assertThat(world.measure().temperature()).isBetween(1.01, 3.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"langevin", "nose-hoover"})
  void threadsFailuresAndReloadsChangeNoBit(String thermostat) {
    assertThat(outcome(thermostat, 3, true)).isEqualTo(outcome(thermostat, 1, false));
  }

  private List<Object> outcome(String thermostat, int threads, boolean disturbed) {
    World world = lab.crystal(2, 72, threads);
    world.use("lennard-jones", Map.of());
    world.use("minimize", Map.of("tolerance", 0, "iterations", 3));
    world.move();
    world.use(thermostat, BATH);
    Object rdf = world.use("rdf", Map.of("range", 1.5, "bins", 10, "every", 6));
    Object msd = world.use("msd", Map.of());
    world.step(5);
    if (disturbed) {
      world.every("fault", 1, () -> world.field("missing"));
      assertThatThrownBy(world::step).hasMessageContaining("missing");
      world.stage("fault").remove();
      lab.reload();
    }
    world.step(7);
    return List.of(
        world.hash(),
        String.valueOf(MolecularFixture.call(rdf, "result")),
        MolecularFixture.result(msd, "msd"));
  }

  @Test
  void refusesSenselessOptions() {
    World world = lab.crystal(2, 6, 1);
    assertThatThrownBy(() -> world.use("langevin", Map.of("temperature", -1, "damping", 1)))
        .hasMessageContaining("temperature must be 0 or more");
    assertThatThrownBy(() -> world.use("nose-hoover", Map.of("temperature", 0, "damping", 1)))
        .hasMessageContaining("temperature must be above 0");
    assertThatThrownBy(() -> world.use("nose-hoover", Map.of("temperature", 1, "damping", 1e-4)))
        .hasMessageContaining("at least dt");
  }

  /**
   * Three beads in a well have nine degrees of freedom. With six they would be a third too cold.
   */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void noseHooverCountsTheCentreOfMassThatAPinOrATrapSetsFree(boolean pinned) {
    World world = lab.world(Box.of(60, 60, 60), 1);
    world.configure(options -> options.withDt(0.02));
    Random random = new Random(1);
    world.add(
        3,
        (p, i) -> {
          IntStream.range(0, 3).forEach(axis -> p.set(Field.position(axis), random.nextGaussian()));
          p.set(Field.MASS, 1 + i / 3.0);
        });
    Function<ParticleExpr, Expr> squared =
        p -> p.get(Field.X).pow(2).add(p.get(Field.Y).pow(2)).add(p.get(Field.Z).pow(2));
    if (pinned) {
      Particle pin = world.add(Map.of(Field.MASS, Double.POSITIVE_INFINITY));
      world.particles().subList(0, 3).forEach(bead -> world.link("tether", pin, bead, Map.of()));
      world.define(
          StageSpec.of(StageKind.POTENTIAL, "well").withLinks("tether"),
          Rule.ofLaw((r, _, _) -> r.pow(4).div(4)));
    } else {
      world.force(
          "well",
          p ->
              IntStream.range(0, 3)
                  .forEach(axis ->
                      p.add(
                          Field.force(axis),
                          squared.apply(p).mul(p.get(Field.position(axis))).neg())));
    }
    world.repel("mix", 1, (r, _, _) -> r.neg().add(1).mul(20));
    world.thermalize(1);
    world.move();
    world.use("nose-hoover", Map.of("temperature", 1, "damping", 0.5));
    world.step(500);
    double[] temperatures = new double[2000];
    for (int i = 0; i < temperatures.length; i++) {
      world.step(10);
      for (int axis = 0; axis < 3; axis++) {
        double[] v = world.column(Field.velocity(axis));
        for (int bead = 0; bead < 3; bead++) {
          temperatures[i] += (1 + bead / 3.0) * v[bead] * v[bead] / 9;
        }
      }
    }
    assertMean(temperatures, 1, 0.02);
  }
}
