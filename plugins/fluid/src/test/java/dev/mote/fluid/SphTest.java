package dev.mote.fluid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.Require;
import dev.mote.api.Stage;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.core.Mote;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SphTest {
  private static final double SPACING = 0.1;
  private final List<String> warnings = new ArrayList<>();
  private final List<Engine> engines = new ArrayList<>();

  @AfterEach
  void close() {
    engines.forEach(Engine::close);
  }

  /** A block of particles in the corner of a tank, under a gravity of 1. */
  private World tank(int threads, Box box, int wide, int high, int deep, double viscosity) {
    Engine engine =
        Mote.engine(Engine.Settings.defaults().withThreads(threads).withWarnings(warnings::add));
    engines.add(engine);
    engine.extensions().install("fluid", List.of(new Sph()));
    World world = engine.newWorld(WorldOptions.of(box.withEdges(Edge.WALL)).withDt(0.0025));
    world.move();
    world.use(
        "sph", Map.of("spacing", SPACING, "soundSpeed", 20, "gravity", 1, "viscosity", viscosity));
    world.add(
        (long) wide * high * deep,
        (p, i) -> {
          int row = i / wide;
          int layer = row / high;
          p.set(Field.X, (i % wide + 0.5) * SPACING);
          p.set(Field.Y, (row % high + 0.5) * SPACING);
          p.set(Field.Z, (layer + 0.5) * SPACING);
        });
    return world;
  }

  private static void assertHydrostatic(World world) {
    world.step(100);
    Field pressure = world.field("pressure");
    double measured = 0;
    double expected = 0;
    for (int sample = 0; sample < 100; sample++) {
      world.step(8);
      // The column rings with sound, which a Hann window averages out.
      double weight = 1 - Math.cos(2 * Math.PI * sample / 100);
      for (var p : world.particles()) {
        if (p.y() < 1) {
          measured += weight * p.get(pressure);
          expected += weight * 1000 * (2 - p.y());
        }
      }
    }
    assertThat(measured).isCloseTo(expected, withinPercentage(5));
  }

  @Test
  void aRestingColumnCarriesItsWeight() {
    assertHydrostatic(tank(1, Box.of(1, 3), 10, 20, 1, 0.2));
    assertHydrostatic(tank(1, Box.of(0.5, 3, 0.5), 5, 20, 5, 0.2));
    assertThat(warnings).isEmpty();
  }

  @Test
  void theFrontFollowsMartinAndMoyce() {
    World world = tank(1, Box.of(10, 3), 10, 20, 1, 0.0375);
    for (double[] point : new double[][] {{1.219, 1.474}, {2.547, 2.995}, {4.418, 5.881}}) {
      world.step(Math.round(point[0] / Math.sqrt(2) / 0.0025) - world.stepNumber());
      double front = Arrays.stream(world.column(Field.X)).max().orElseThrow() + SPACING / 2;
      assertThat(front).isCloseTo(point[1], withinPercentage(20));
    }
    assertThat(world.stages())
        .filteredOn(stage -> stage.name().matches("sph-(density|pressure|force)"))
        .extracting(Stage::runs)
        .containsExactly(Stage.Runs.VECTOR, Stage.Runs.VECTOR, Stage.Runs.VECTOR);
  }

  @Test
  void obstaclesHoldTheLiquidAsAWallDoes() {
    World walled = tank(1, Box.of(1, 3), 10, 20, 1, 0.2);
    walled.step(40);
    for (Shape dam :
        List.of(
            new Shape.Block(new double[] {1, -1}, new double[] {2, 4}),
            new Shape.Segment(new double[] {1, -1}, new double[] {1, 4}),
            new Shape.Ball(new double[] {1 + 1e6, 1}, 1e6))) {
      World world = tank(1, Box.of(3, 3), 10, 20, 1, 0.2);
      world.obstacle("dam", dam);
      world.step(40);
      assertThat(world.total(p -> p.get(world.field("pressure"))))
          .isCloseTo(walled.total(p -> p.get(walled.field("pressure"))), withinPercentage(1));
    }
  }

  @Test
  void neitherThreadsNorAFailedStepChangeABit() {
    World one = tank(1, Box.of(9, 9), 60, 60, 1, 0.05);
    World three = tank(3, Box.of(9, 9), 60, 60, 1, 0.05);
    Stage trap = three.every("trap", 10, () -> Require.positive("the trap", 0));
    assertThatThrownBy(() -> three.step(20)).hasMessageContaining("at step 10");
    trap.remove();
    three.step(11);
    one.step(20);
    assertThat(three.hash()).isEqualTo(one.hash());
  }

  @Test
  void aLargeStepGetsOneWarningAndASenselessOptionIsRefused() {
    World world = tank(1, Box.of(1, 1), 2, 2, 1, 0);
    world.step();
    world.configure(options -> options.withDt(0.004));
    world.step(3);
    assertThat(warnings).singleElement().asString().contains("dt 0.004 is too large", "0.003");
    assertThatThrownBy(() -> world.use("sph", Map.of("spacing", 0, "soundSpeed", 1)))
        .hasMessageContaining("spacing must be above 0");
  }
}
