package dev.mote.molecular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MeasuresTest {
  @RegisterExtension final MolecularFixture lab = new MolecularFixture();

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void theFirstPeakOfALatticeHoldsItsNearestNeighbours(int d) {
    World world = lab.crystal(d, 4, 1);
    Object rdf = world.use("rdf", Map.of("range", 1.5, "bins", 3, "every", 2));
    double shell = d == 2 ? Math.PI * (2.25 - 1) : 4 * Math.PI / 3 * (3.375 - 1);
    double others = (world.count() - 1.0) / world.box().volume();
    for (int samples : new int[] {1, 3}) {
      List<?> g = (List<?>) MolecularFixture.member(MolecularFixture.call(rdf, "result"), "g");
      assertThat(g.get(1)).isEqualTo(0.0);
      assertThat((Double) g.get(2) * shell * others).isCloseTo(2.0 * d, within(1e-12));
      assertThat(MolecularFixture.result(rdf, "samples")).isEqualTo(samples);
      world.step(6);
    }
    MolecularFixture.call(rdf, "reset");
    assertThat(MolecularFixture.result(rdf, "samples")).isEqualTo(1);
    assertThatThrownBy(() -> world.use("rdf", Map.of("range", 3))).hasMessageContaining("half");
    assertThatThrownBy(() -> world.use("rdf", Map.of("range", 1, "bins", 0)))
        .hasMessageContaining("bins must be");
  }

  @Test
  void displacementsCrossEdgesAndStartWhereAParticleWasAdded() {
    World world = lab.world(MolecularFixture.wrapped(2, 1), 1);
    world.add(Map.of(Field.X, 0.5, Field.VX, 6.0));
    world.move();
    Object msd = world.use("msd", Map.of());
    world.step(100);
    assertThat(MolecularFixture.result(msd, "msd")).isCloseTo(9, within(1e-9));
    world.add(Map.of(Field.X, 0.7, Field.VY, 4.0));
    world.step(100);
    assertThat(MolecularFixture.result(msd, "msd")).isCloseTo((36 + 4) / 2.0, within(1e-9));
    MolecularFixture.call(msd, "reset");
    world.step(100);
    assertThat(MolecularFixture.result(msd, "msd")).isCloseTo((9 + 4) / 2.0, within(1e-9));
    assertThat(MolecularFixture.result(msd, "time")).isCloseTo(0.5, within(1e-9));
  }

  @Test
  void partialFunctionsCountThePairsOfTheirTypesInATiltedBoxAndLeaveTheRunAlone() {
    World plain = mixedLiquid(1);
    World world = mixedLiquid(2);
    List<List<List<Integer>>> choices =
        List.of(
            List.of(List.of(0), List.of(1)),
            List.of(List.of(1), List.of(1)),
            List.of(List.of(0, 1), List.of(1, 2)));
    List<Object> samplers = new ArrayList<>();
    for (List<List<Integer>> types : choices) {
      samplers.add(
          world.use(
              "rdf",
              Map.of(
                  "range", 3, "bins", 6, "every", 20, "of", types.get(0), "with", types.get(1))));
    }
    world.step(20);
    plain.step(20);
    assertThat(world.hash()).isEqualTo(plain.hash());
    assertThatThrownBy(() -> world.use("rdf", Map.of("range", 3.3))).hasMessageContaining("half");
    assertThat(world.stage("rdf of 0,1 with 1,2").enabled()).isTrue();
    List<Particle> atoms = world.particles();
    for (int i = 0; i < choices.size(); i++) {
      double[] counts = new double[6];
      double possible = 0;
      for (Particle p : atoms) {
        for (Particle q : atoms) {
          if (p.id() != q.id()
              && choices.get(i).get(0).contains((int) p.get(Field.TYPE))
              && choices.get(i).get(1).contains((int) q.get(Field.TYPE))) {
            possible++;
            double r = MolecularFixture.distance(world, p, q);
            if (r < 3) {
              counts[(int) (2 * r)]++;
            }
          }
        }
      }
      List<?> g =
          (List<?>) MolecularFixture.member(MolecularFixture.call(samplers.get(i), "result"), "g");
      for (int bin = 0; bin < 6; bin++) {
        double shell = Math.PI / 6 * (Math.pow(bin + 1, 3) - Math.pow(bin, 3));
        assertThat((Double) g.get(bin) * shell * possible / world.box().volume())
            .isCloseTo(counts[bin], within(1e-8));
      }
    }
  }

  private World mixedLiquid(int threads) {
    World world = lab.crystal(3, 6, threads);
    world.particles().forEach(p -> p.set(Field.TYPE, (double) (p.id() % 5 % 3)));
    world.configure(options -> options.withBox(options.box().withTilt(1.125, -1.125, 2.25)));
    world.use("lennard-jones", Map.of());
    world.move();
    return world;
  }

  @Test
  void displacementsOfSomeTypesCanLeaveOutTheirCentreOfMass() {
    World world = lab.world(MolecularFixture.wrapped(2, 1), 1);
    world.add(Map.of(Field.VX, 10.0, Field.MASS, 3.0));
    world.add(Map.of(Field.VX, 2.0));
    world.add(Map.of(Field.VY, 10.0, Field.TYPE, 1.0));
    world.move();
    Object whole = world.use("msd", Map.of("of", 0));
    Object relative = world.use("msd", Map.of("of", 0, "drift", false));
    Object other = world.use("msd", Map.of("of", List.of(1)));
    world.step(100);
    assertThat(MolecularFixture.result(other, "msd")).isCloseTo(25, within(1e-9));
    MolecularFixture.call(other, "reset");
    assertThat(MolecularFixture.result(whole, "msd")).isCloseTo((25 + 1) / 2.0, within(1e-9));
    // Their centre of mass has gone 4.
    assertThat(MolecularFixture.result(relative, "msd")).isCloseTo((1 + 9) / 2.0, within(1e-9));
  }
}
