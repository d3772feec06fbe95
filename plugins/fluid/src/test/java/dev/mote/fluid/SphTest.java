package dev.mote.fluid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Integrator;
import dev.mote.api.Motion;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SphTest extends Tanks {
  /** A block of particles in the corner of a tank, under a gravity of 1. */
  private World tank(int threads, Box box, int wide, int high, int deep, double viscosity) {
    WorldOptions setting = WorldOptions.of(box.withEdges(Edge.WALL)).withDt(0.0025);
    World world = tank(threads, setting, Map.of("soundSpeed", 20, "viscosity", viscosity)).world();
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
    assertHydrostatic(tank(1, Box.of(0.4, 3, 0.4), 4, 20, 4, 0.2));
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

  /** The summed density alone leaves about a fifth of the floor's pressure in each. */
  @Test
  void stillWaterNeitherRingsNorSpeckles() {
    World world = tank(Box.of(1, 3).withEdges(Edge.WALL), Map.of()).fill(1.0, 1.5).world();
    world.step(1500);
    Field pressure = world.field("pressure");
    for (int sample = 0; sample < 20; sample++) {
      world.step(5);
      assertThat(world.particles())
          .filteredOn(p -> p.y() < 1)
          .allSatisfy(
              p -> assertThat(p.get(pressure)).isCloseTo(1000 * (1.5 - p.y()), within(30.0)));
    }
  }

  @Test
  void theProbeReadsWallsAndCornersAndNothingInTheDry() {
    Tank tank = tank(Box.of(3, 3).withEdges(Edge.WALL), Map.of()).fill(1.0, 1.5);
    tank.world().obstacle("dam", new Shape.Segment(at(1, 0), at(1, 3)));
    tank.world().step(1500);
    for (double[] point : List.of(at(0.5, 0.7), at(0.5, 0), at(0, 0.5), at(1, 0.5), at(1, 0))) {
      assertThat(tank.pressureAt(point)).isCloseTo(1000 * (1.5 - point[1]), withinPercentage(2));
    }
    assertThat(tank.pressureAt(0.5, 1.6)).isZero();
    assertThat(tank.pressureAt(1.02, 0.5)).isZero();
    assertThatThrownBy(() -> tank.pressureAt(1, 2, 3)).hasMessageContaining("a point");
    assertThatThrownBy(() -> tank.probe().call(List.of(1, 2))).hasMessageContaining("one point");
  }

  @Test
  void aCheckpointGoesOnWithTheSameBits() {
    Box box = Box.of(3, 3).withEdges(Edge.WALL);
    Tank first = tank(box, Map.of("walls", "no-slip")).fill(1.0, 1.0);
    first.world().obstacle("step", new Shape.Block(at(1, 0), at(2, 0.3)));
    first.world().step(60);
    first.world().add(Map.of(Field.X, 0.52, Field.Y, 0.5));
    World second =
        tank(box, Map.of("walls", "no-slip")).engine().restore(first.engine().checkpoint());
    first.world().step(40);
    second.step(40);
    assertThat(second.hash()).isEqualTo(first.world().hash());
  }

  private record Euler(int evaluations) implements Integrator {
    @Override
    public String name() {
      return "repeating";
    }

    @Override
    public void advance(Motion motion) {
      for (int i = 0; i < evaluations; i++) {
        motion.forces();
      }
      for (int axis = 0; axis < motion.dimensions(); axis++) {
        double[] force = motion.read(Field.force(axis));
        double[] velocity = motion.write(Field.velocity(axis));
        double[] position = motion.write(Field.position(axis));
        for (int row = 0; row < motion.rows(); row++) {
          velocity[row] += motion.dt() * force[row] / motion.read(Field.MASS)[row];
          position[row] += motion.dt() * velocity[row];
        }
      }
      motion.edges();
    }
  }

  @Test
  void forcesThatAreEvaluatedAgainDoNotAdvanceTheDensity() {
    World once = tank(Box.of(3, 3).withEdges(Edge.WALL), Map.of()).fill(1.0, 1.0).world();
    World again = tank(Box.of(3, 3).withEdges(Edge.WALL), Map.of()).fill(1.0, 1.0).world();
    once.define(StageSpec.of(StageKind.MOVE, "move"), new Rule.IntegrateWith(new Euler(1)));
    again.define(StageSpec.of(StageKind.MOVE, "move"), new Rule.IntegrateWith(new Euler(3)));
    once.step(50);
    again.step(50);
    assertThat(again.hash()).isEqualTo(once.hash());
  }

  @Test
  void particlesAddedOnTopOfEachOtherPartGently() {
    Tank tank = tank(Box.of(9, 9), Map.of("gravity", 0));
    tank.world().step(5);
    tank.fill(1.0, 1.0).fill(1.0, 1.0);
    for (int sample = 0; sample < 20; sample++) {
      tank.world().step(20);
      assertThat(tank.topSpeed()).isLessThan(0.5);
    }
    assertThat(Arrays.stream(tank.world().column(Field.X)).max().orElseThrow()).isGreaterThan(1);
  }
}
