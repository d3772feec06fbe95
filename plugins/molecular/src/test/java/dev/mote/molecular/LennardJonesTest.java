package dev.mote.molecular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mote.api.Field;
import dev.mote.api.Measurement;
import dev.mote.api.Particle;
import dev.mote.api.Stage;
import dev.mote.api.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LennardJonesTest {
  @RegisterExtension final MolecularFixture lab = new MolecularFixture();

  @ParameterizedTest
  @CsvSource({
    "1, 3, -4351.540195, -198.488884",
    "1, 4, -4467.495725, -83.768986",
    "4, 3, -16.790321, -0.545166",
    "4, 4, -17.060453, -0.230078"
  })
  void nistConfigurations(int number, int range, double potential, double tail) throws IOException {
    Path file = Path.of("../../../shared/data/nist/lj_sample_config_periodic" + number + ".txt");
    assumeTrue(Files.exists(file), "NIST's configuration is not at " + file);
    double[] numbers =
        Pattern.compile("\\s+")
            .splitAsStream(Files.readString(file).strip())
            .mapToDouble(Double::parseDouble)
            .toArray();
    World world = lab.world(MolecularFixture.wrapped(3, numbers[0]), 1);
    world.add(
        (long) numbers[3],
        (p, i) -> {
          for (int axis = 0; axis < 3; axis++) {
            p.set(Field.position(axis), numbers[5 + 4 * i + axis]);
          }
        });
    world.use("lennard-jones", Map.of("range", range));
    double cut = world.measure().potential();
    world.use("lennard-jones", Map.of("range", range, "tail", true));
    assertThat(cut).isCloseTo(potential, within(1e-6));
    assertThat(world.measure().potential() - cut).isCloseTo(tail, within(1e-6));
  }

  @Test
  void givesTheBitsOfTheOneLiner() {
    World plugin = lab.crystal(3, 5, 1);
    plugin.use("lennard-jones", Map.of());
    World byHand = lab.crystal(3, 5, 1);
    byHand.potential("lj", 2.5, (r, _, _) -> r.pow(-12).sub(r.pow(-6)).mul(4));
    for (World world : List.of(plugin, byHand)) {
      world.move();
      world.step(20);
    }
    assertThat(plugin.hash()).isEqualTo(byHand.hash());
    assertThat(plugin.stage("lennard-jones").runs()).isEqualTo(Stage.Runs.VECTOR);
  }

  private static double energy(double epsilon, double sigma, double r) {
    return 4 * epsilon * (Math.pow(sigma / r, 12) - Math.pow(sigma / r, 6));
  }

  private World unlikePair(int dimensions) {
    World world = lab.world(MolecularFixture.wrapped(dimensions, 10), 1);
    world.add(Map.of(Field.X, 1.0));
    world.add(Map.of(Field.X, 2.7, Field.TYPE, 1.0));
    return world;
  }

  @Test
  void mixesTypes() {
    World world = unlikePair(2);
    List<Integer> epsilon = List.of(1, 4);
    List<Integer> sigma = List.of(1, 2);
    Map.of(
            Map.of("epsilon", 3, "sigma", 1.2),
            energy(3, 1.2, 1.7),
            Map.of("epsilon", epsilon, "sigma", sigma),
            energy(2, 1.5, 1.7),
            Map.of("sigma", sigma, "mix", "geometric"),
            energy(1, Math.sqrt(2), 1.7),
            Map.of("epsilon", List.of(List.of(1, 5), List.of(5, 2)), "shift", true),
            energy(5, 1, 1.7) - energy(5, 1, 2.5))
        .forEach((options, expected) -> {
          world.use("lennard-jones", options);
          assertThat(world.measure().potential()).isCloseTo(expected, within(1e-12));
          assertThat(world.stage("lennard-jones").runs()).isEqualTo(Stage.Runs.VECTOR);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void theTailOfAMixtureIsTheIntegralBeyondTheRange(int d) {
    World world = unlikePair(d);
    world.use("lennard-jones", Map.of("epsilon", List.of(1, 4), "sigma", 1.1));
    Measurement cut = world.measure();
    world.use("lennard-jones", Map.of("epsilon", List.of(1, 4), "sigma", 1.1, "tail", true));
    double potential = 0;
    double virial = 0;
    double dr = 0.001;
    for (int i = 0; i < 300_000; i++) {
      double r = 2.5 + (i + 0.5) * dr;
      double shell = (d == 2 ? 2 * Math.PI * r : 4 * Math.PI * r * r) / world.box().volume();
      // The four ordered pairs of types have the depths 1, 2, 2 and 4.
      potential += shell / 2 * energy(9, 1.1, r) * dr;
      virial -= shell / 2 * r * (energy(9, 1.1, r + dr / 2) - energy(9, 1.1, r - dr / 2));
    }
    Measurement whole = world.measure();
    assertThat((whole.potential() - cut.potential()) / potential).isCloseTo(1, within(1e-5));
    assertThat((whole.virial() - cut.virial()) / virial).isCloseTo(1, within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(doubles = {2, -1, 0.5})
  void refusesATypeWithNoCoefficients(double type) {
    World world = unlikePair(2);
    world.use("lennard-jones", Map.of("epsilon", List.of(1, 4)));
    world.move();
    Particle stranger = world.particles().getLast();
    stranger.set(Field.TYPE, type);
    assertThatThrownBy(world::step).hasMessageContainingAll("types 0 to 1", "particle 2");
  }

  @Test
  void refusesSenselessOptions() {
    World world = unlikePair(2);
    Map.of(
            Map.of("epsilon", -1), "0 or more",
            Map.of("sigma", List.of()), "at least one type",
            Map.of("sigma", 3.4), "not a multiple of sigma",
            Map.of("range", 6), "half the box",
            Map.of("shift", true, "tail", true), "not both",
            Map.of("sigma", List.of(1, 1), "epsilon", List.of(1)), "covers 1 types",
            Map.of("sigma", List.of(List.of(1, 2))), "square",
            Map.of("sigma", List.of(List.of(1, 2), List.of(1, 1))), "symmetric")
        .forEach((options, cause) ->
            assertThatThrownBy(() -> world.use("lennard-jones", options))
                .hasMessageContaining(cause));
    assertThat(world.stages()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"shift", "tail"})
  void eachPairOfTypesHasItsOwnRange(String option) {
    double[][] ranges = {{2.5, 1.5}, {1.5, 2}};
    World world = lab.crystal(3, 5, 1);
    world.particles().forEach(p -> p.set(Field.TYPE, p.id() % 3 == 0 ? 1 : 0));
    world.use("lennard-jones", Map.of("range", List.of(ranges[0], ranges[1]), option, true));
    world.move();
    world.step(20);
    DoubleUnaryOperator law = r -> 4 * (Math.pow(r, -12) - Math.pow(r, -6));
    double energy = 0;
    double virial = 0;
    for (Particle p : world.particles()) {
      for (Particle q : world.particles()) {
        double range = ranges[(int) p.get(Field.TYPE)][(int) q.get(Field.TYPE)];
        double r = MolecularFixture.distance(world, p, q);
        if (p.id() < q.id() && r < range) {
          energy += law.applyAsDouble(r) - (option.equals("shift") ? law.applyAsDouble(range) : 0);
          virial += 48 * Math.pow(r, -12) - 24 * Math.pow(r, -6);
        }
        if (option.equals("tail")) {
          energy +=
              8
                  * Math.PI
                  / world.box().volume()
                  * (Math.pow(range, -9) / 9 - Math.pow(range, -3) / 3);
          virial +=
              8
                  * Math.PI
                  / world.box().volume()
                  * (4 * Math.pow(range, -9) / 3 - 2 * Math.pow(range, -3));
        }
      }
    }
    assertThat(world.measure().potential()).isCloseTo(energy, within(1e-9));
    assertThat(world.measure().virial()).isCloseTo(virial, within(1e-9));
    assertThatThrownBy(() ->
            world.use(
                "lennard-jones", Map.of("range", List.of(2.5, 1.2), "sigma", List.of(1, 1.3))))
        .hasMessageContaining("range between types 1 and 1");
  }

  @Test
  void linkedPairsAreLeftOutOrWeighted() {
    World world = lab.world(MolecularFixture.wrapped(2, 10), 1);
    List<Particle> chain =
        Stream.of(1.0, 2.1, 3.2).map(x -> world.add(Map.of(Field.X, x))).toList();
    world.link("bonds", chain.get(0), chain.get(1), Map.of());
    world.link("bonds", chain.get(1), chain.get(2), Map.of());
    double ends = 4 * (Math.pow(2.2, -12) - Math.pow(2.2, -6));
    world.use("lennard-jones", Map.of("exclude", "bonds"));
    assertThat(world.measure().potential()).isCloseTo(ends, within(1e-12));
    world.use(
        "lennard-jones", Map.of("exclude", Map.of("links", "bonds", "weights", List.of(0, 0.5))));
    assertThat(world.measure().potential()).isCloseTo(ends / 2, within(1e-12));
    assertThatThrownBy(() ->
            world.use("lennard-jones", Map.of("exclude", Map.of("links", "bonds", "weight", 1))))
        .hasMessageContaining("did you mean 'weights'");
  }
}
