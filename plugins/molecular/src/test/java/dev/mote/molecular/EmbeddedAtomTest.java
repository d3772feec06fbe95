package dev.mote.molecular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Field;
import dev.mote.api.Measurement;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files of cubics, which come back exactly away from the ends, against a sum over all pairs. */
class EmbeddedAtomTest {
  private static final double RANGE = 2;

  @RegisterExtension final MolecularFixture lab = new MolecularFixture();
  @TempDir Path folder;

  private static double embedding(int element, double rho) {
    return 0.25 - (1 + element) * rho + 0.02 * rho * rho + 1e-4 * rho * rho * rho;
  }

  private static double density(int source, int host, double r) {
    return (1 + 0.5 * source + 0.25 * host) * Math.pow(RANGE - r, 3);
  }

  private static double pairTimesDistance(int a, int b, double r) {
    return (2 + a + b + a * b) * Math.pow(RANGE - r, 3);
  }

  /** 21 values, in lines of five. */
  private static String table(double step, DoubleUnaryOperator function) {
    return IntStream.rangeClosed(0, 20)
        .mapToObj(i -> function.applyAsDouble(i * step) + (i % 5 == 4 || i == 20 ? "\n" : " "))
        .collect(Collectors.joining());
  }

  private static String alloy(int hosts) {
    StringBuilder text = new StringBuilder("one\n\nthree\n2 Ni Cu\n21 1 21 0.125 2\n");
    for (int source : List.of(0, 1)) {
      text.append(source == 0 ? "28 58.7 3.52 fcc\n" : "29 63.5 3.615 fcc\n");
      text.append(table(1, rho -> embedding(source, rho)));
      IntStream.range(0, hosts)
          .forEach(host -> text.append(table(0.125, r -> density(source, host, r))));
    }
    return text
        + table(0.125, r -> pairTimesDistance(0, 0, r))
        + table(0.125, r -> pairTimesDistance(1, 0, r))
        + table(0.125, r -> pairTimesDistance(1, 1, r));
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private World scene(int threads) {
    World world = lab.crystal(3, 4, threads);
    world.particles().forEach(p -> p.set(Field.TYPE, (double) (p.id() % 3)));
    world.move();
    world.step(20);
    return world;
  }

  /** Types 0, 1 and 2 are the elements 1, 0 and 1. All distances are multiplied by the stretch. */
  private static double energy(World world, int hosts, double stretch) {
    double energy = 0;
    for (Particle p : world.particles()) {
      int host = p.get(Field.TYPE) == 1 ? 0 : 1;
      double rho = 0;
      for (Particle q : world.particles()) {
        int source = q.get(Field.TYPE) == 1 ? 0 : 1;
        double r = stretch * MolecularFixture.distance(world, p, q);
        if (p.id() != q.id() && r < RANGE) {
          rho += density(source, host % hosts, r);
          energy += pairTimesDistance(source, host, r) / r / 2;
        }
      }
      energy += embedding(host, rho);
    }
    return energy;
  }

  @ParameterizedTest
  @CsvSource({"a.eam.alloy, 1", "named otherwise, 1", "a.eam.fs, 2"})
  void energyPressureAndForcesFollowFromTheFile(String name, int hosts) throws IOException {
    World world = scene(1);
    Object metal =
        world.use(
            "eam",
            Map.of("file", write(name, alloy(hosts)), "elements", List.of("Cu", "Ni", "Cu")));
    assertThat(MolecularFixture.member(metal, "masses")).isEqualTo(List.of(63.5, 58.7, 63.5));
    double h = 1e-5;
    assertThat(world.measure().potential()).isCloseTo(energy(world, hosts, 1), within(1e-9));
    assertThat(world.measure().virial())
        .isCloseTo(
            (energy(world, hosts, 1 - h) - energy(world, hosts, 1 + h)) / (2 * h), within(1e-4));
    world.step();
    for (Particle p : world.particles().subList(20, 23)) {
      double force = p.get(Field.FY);
      double y = p.get(Field.Y);
      p.set(Field.Y, y - h);
      double behind = energy(world, hosts, 1);
      p.set(Field.Y, y + h);
      assertThat(force).isCloseTo((behind - energy(world, hosts, 1)) / (2 * h), within(1e-6));
      assertThat(world.measure().potential()).isCloseTo(energy(world, hosts, 1), within(1e-9));
      p.set(Field.Y, y);
    }
  }

  @Test
  void aFileOfOneElementGivesChargesAndALoneAtomItsEnergy() throws IOException {
    String file =
        write(
            "a.eam",
            "comment\r\n29 63.5 3.615 FCC\r\n21 5.0D-2 21 0.125 2 # points\r\n\r\n"
                + table(0.05, rho -> embedding(0, rho))
                + table(0.125, r -> RANGE - r)
                + table(0.125, r -> density(0, 0, r)));
    World world = lab.world(MolecularFixture.wrapped(2, 10), 1);
    DoubleStream.of(1, 2.5, 6).forEach(x -> world.add(Map.of(Field.X, x)));
    world.use("eam", Map.of("file", file));
    assertThat(world.measure().potential())
        .isCloseTo(
            27.2 * 0.529 * 0.25 / 1.5 + 2 * embedding(0, 0.125) + embedding(0, 0), within(1e-12));
    world.stage("eam").remove();
    assertThat(world.measure().potential()).isZero();
  }

  @Test
  void itKeepsEnergyOnAnyThreadsAndCanBeMinimised() throws IOException {
    Map<String, Object> options =
        Map.of("file", write("a.eam.alloy", alloy(1)), "elements", List.of("Cu", "Ni", "Cu"));
    List<World> worlds = List.of(scene(1), scene(2));
    worlds.forEach(world -> world.use("eam", options));
    World world = worlds.getFirst();
    Measurement before = world.measure();
    worlds.forEach(each -> each.step(100));
    assertThat(world.hash()).isEqualTo(worlds.getLast().hash());
    assertThat(world.measure().energy())
        .isCloseTo(before.energy(), within(1e-3 * before.kinetic()));
    assertThat(
            MolecularFixture.member(world.use("minimize", Map.of("iterations", 5000)), "converged"))
        .isEqualTo(true);
    assertThat(world.measure().potential()).isLessThan(before.potential());
  }

  @Test
  void aTypeWithNoElementIsRefused() throws IOException {
    World world = scene(1);
    String file = write("a.eam.alloy", alloy(1));
    assertThatThrownBy(() -> world.use("eam", Map.of("file", file, "elements", List.of("Co"))))
        .hasMessageContaining("unknown element 'Co'");
    world.use("eam", Map.of("file", file));
    assertThatThrownBy(world::step).hasMessageContaining("eam covers types 0 to 1");
    assertThatThrownBy(world::measure).hasMessageContaining("eam covers types 0 to 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 Ni Cu | 3 Ni Cu | 4 | it counts 3 elements, but names 2
          21 1 21 0.125 2 | 21 1 21 0.125 | 5 | expected Nrho, drho, Nr, dr and the cutoff
          21 1 21 0.125 2 | 21 1 21 0 2 | 5 | dr must be above 0, not '0'
          21 1 21 0.125 2 | 21 1 21 0.125 3 | 5 | the cutoff is 3, but the tables end at 2.5
          0.25 | NaN | 7 | each value of the embedding energy of Ni must be a finite number, not 'NaN'
          0.25 | 0,25 | 7 | not '0,25'
          0.25 | '' | 12 | the 21 values of the embedding energy of Ni end within this line
          \\S+\\n\\z | '' | 41 | the file ends after 20 of the 21 values of the pair energy of Cu and Cu
          \\z | 1 | 43 | there is more after the last table
          """)
  void aDamagedFileIsRefusedWithItsLine(String part, String damage, int line, String cause)
      throws IOException {
    String file = write("a.eam.alloy", alloy(1).replaceFirst(part, damage));
    assertThatThrownBy(() -> EamReader.read(file))
        .isInstanceOfSatisfying(
            MoteException.class,
            error -> assertThat(error.describe()).contains(file + ":" + line + ":", cause));
  }
}
