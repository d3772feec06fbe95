package dev.mote.molecular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.Stage;
import dev.mote.api.World;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MinimizeTest {
  @RegisterExtension final MolecularFixture lab = new MolecularFixture();

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void relaxesRandomOverlapsAndChangesOnlyPositions(int dimensions) {
    World world = lab.world(MolecularFixture.wrapped(dimensions, dimensions == 2 ? 12 : 5.2), 1);
    Random random = new Random(1);
    world.add(
        110,
        (p, _) -> {
          for (int axis = 0; axis < dimensions; axis++) {
            p.set(Field.position(axis), random.nextDouble(world.box().size(axis)));
          }
        });
    world.thermalize(1);
    double[] velocities = world.column(Field.VX);
    world.use("lennard-jones", Map.of("shift", true));
    assertThat(world.measure().potential()).isGreaterThan(1e6);
    Object result = world.use("minimize", Map.of("iterations", 5000));
    assertThat(MolecularFixture.member(result, "converged")).isEqualTo(true);
    assertThat(world.pairs(1)).isEmpty();
    assertThat(world.column(Field.VX)).isEqualTo(velocities);
    assertThat(world.stepNumber()).isZero();
    assertThat(world.time()).isZero();
    assertThat(world.stages()).extracting(Stage::name).containsExactly("lennard-jones");
    double energy = world.measure().energy();
    world.move();
    world.step(100);
    assertThat(world.measure().energy()).isCloseTo(energy, within(0.5));
  }

  @Test
  void aGlassConvergesThoughTheTimeStepCannotGrow() {
    World world = lab.world(MolecularFixture.wrapped(3, 6), 1);
    world.configure(options -> options.withDt(0.05));
    Random random = new Random(1);
    world.add(
        260,
        (p, i) -> {
          p.set(Field.TYPE, i % 5 == 0 ? 1 : 0);
          for (int axis = 0; axis < 3; axis++) {
            p.set(Field.position(axis), random.nextDouble(6));
          }
        });
    world.use(
        "lennard-jones",
        Map.of(
            "epsilon", List.of(List.of(1, 1.5), List.of(1.5, 0.5)),
            "sigma", List.of(List.of(1, 0.8), List.of(0.8, 0.88))));
    Object result = world.use("minimize", Map.of("tolerance", 1e-5, "iterations", 2000));

    assertThat(MolecularFixture.member(result, "converged")).isEqualTo(true);
  }

  @Test
  void findsTheWellAndRespectsWallsAndInfiniteMasses() {
    World world = lab.world(Box.of(10, 10).withEdges(Edge.WALL), 1);
    Particle fixed = world.add(Map.of(Field.X, 5.0, Field.MASS, Double.POSITIVE_INFINITY));
    Particle free = world.add(Map.of(Field.X, 5.01, Field.VX, 7.0));
    world.use("lennard-jones", Map.of());
    world.force("weight", p -> p.add(Field.FY, -1));
    world.force("drag", p -> p.add(Field.FX, p.get(Field.VX).neg()));
    assertThat(MolecularFixture.member(world.use("minimize", Map.of()), "converged"))
        .isEqualTo(true);
    assertThat(fixed.x()).isEqualTo(5);
    assertThat(free.x()).isCloseTo(5 + Math.pow(2, 1.0 / 6), within(1e-5));
    assertThat(free.y()).isZero();
  }

  @Test
  void aFailureLeavesTheWorldAsItWas() {
    World world = lab.crystal(2, 6, 1);
    assertThatThrownBy(() -> world.use("minimize", Map.of())).hasMessageContaining("forces before");
    world.force("cliff", p -> p.add(Field.FX, p.get(Field.X).neg().add(6.5).sqrt().add(1)));
    String hash = world.hash();
    assertThatThrownBy(() -> world.use("minimize", Map.of())).hasMessageContaining("not finite");
    assertThat(world.hash()).isEqualTo(hash);
    assertThat(world.stages()).extracting(Stage::name).containsExactly("cliff");
  }
}
