package dev.mote.gas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Lattice;
import dev.mote.api.Measurement;
import dev.mote.api.Obstacle;
import dev.mote.api.Particle;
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

class HardSpheresTest {
  private static final double HEAVY = Double.POSITIVE_INFINITY;
  private final List<Engine> engines = new ArrayList<>();

  @AfterEach
  void close() {
    engines.forEach(Engine::close);
  }

  private World start(int threads, Box box, double dt) {
    Engine engine = Mote.engine(Engine.Settings.defaults().withThreads(threads));
    engines.add(engine);
    engine.extensions().install("gas", List.of(new HardSpheres()));
    World world = engine.newWorld(WorldOptions.of(box).withDt(dt));
    world.use("hard-spheres", Map.of());
    return world;
  }

  private World table(Edge edge, double dt) {
    return start(1, Box.of(20, 10).withEdges(edge), dt);
  }

  private static Particle ball(World world, double x, double vx, double mass) {
    return world.add(Map.of(Field.X, x, Field.Y, 5.0, Field.VX, vx, Field.MASS, mass));
  }

  /** Spheres of diameter 1 at temperature 1, {@code side} of them along each axis. */
  private World gas(int threads, int dimensions, int side, double spacing, Edge edge, double dt) {
    double[] size = new double[dimensions];
    Arrays.fill(size, side * spacing);
    World world = start(threads, Box.of(size).withEdges(edge), dt);
    Lattice.Kind kind = dimensions == 2 ? Lattice.Kind.SQUARE : Lattice.Kind.CUBIC;
    world.lattice(Lattice.of(kind, spacing), (_, _) -> {});
    world.thermalize(1);
    return world;
  }

  @Test
  void aHeadOnCollisionFollowsTheTextbook() {
    World world = table(Edge.OPEN, 2);
    world.use("hard-spheres", Map.of("restitution", 0.5));
    ball(world, 2, 4, 1);
    ball(world, 7, 0, 3);
    world.step();
    assertThat(world.column(Field.VX)).containsExactly(new double[] {-0.5, 1.5}, within(1e-12));
    assertThat(world.column(Field.X)).containsExactly(new double[] {5.5, 8.5}, within(1e-12));
    assertThat(world.measure().virial()).isCloseTo(4.5 / 2, within(1e-12));
  }

  @Test
  void aBulletPassesItsSpeedAlongARowAndAcrossTheEdge() {
    World world = table(Edge.WRAP, 1e-5);
    ball(world, 12, 1e6, 1);
    ball(world, 17, 0, 1);
    ball(world, 2, 0, 1);
    world.step();
    assertThat(world.column(Field.X)).containsExactly(new double[] {16, 1, 4}, within(1e-9));
    assertThat(world.column(Field.VX)).containsExactly(new double[] {0, 0, 1e6}, within(1e-6));
  }

  @Test
  void wallsAndInfiniteMassesTurnASphereAtItsRadius() {
    World world = table(Edge.WALL, 2);
    world.configure(options -> options.withBounce(0.5));
    ball(world, 2.5, -2, 1);
    ball(world, 10, 2, 1);
    ball(world, 14, -1, HEAVY);
    world.step();
    assertThat(world.column(Field.X)).containsExactly(new double[] {1.5, 8, 12}, within(1e-12));
    assertThat(world.column(Field.VX)).containsExactly(new double[] {1, -4, -1}, within(1e-12));
  }

  @Test
  void theAnswerDoesNotDependOnDt() {
    for (Edge edge : Edge.values()) {
      for (int dimensions = 2; dimensions <= 3; dimensions++) {
        for (int side : new int[] {2, 5}) {
          World coarse = gas(1, dimensions, side, 1.4, edge, 1.5);
          World fine = gas(1, dimensions, side, 1.4, edge, 0.03);
          coarse.step();
          fine.step(50);
          assertThat(coarse.column(Field.VX)).containsExactly(fine.column(Field.VX), within(1e-6));
        }
      }
    }
  }

  @Test
  void aMixtureKeepsItsEnergyAndMomentumAndNeverOverlaps() {
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
      World world = gas(1, dimensions, 5, 1.3, Edge.WRAP, 0.5);
      for (Particle p : world.particles()) {
        p.set(Field.MASS, 1 + (double) (p.id() % 5));
        p.set(Field.RADIUS, 0.3 + 0.1 * (double) (p.id() % 4));
      }
      Measurement before = world.measure();
      world.step(60);
      Measurement after = world.measure();
      assertThat(after.virial()).isPositive();
      assertThat(after.energy()).isCloseTo(before.energy(), withinPercentage(1e-10));
      for (int axis = 0; axis < dimensions; axis++) {
        assertThat(after.momentum().get(axis))
            .isCloseTo(before.momentum().get(axis), within(1e-10));
      }
      double[] radius = world.column(Field.RADIUS);
      assertThat(world.pairs(1.3))
          .isNotEmpty()
          .allMatch(pair ->
              pair.r() + 1e-9
                  > radius[(int) pair.lowerId() - 1] + radius[(int) pair.higherId() - 1]);
    }
  }

  private static double compressibility(World world) {
    world.step(10);
    double sum = 0;
    for (int i = 0; i < 100; i++) {
      world.step();
      sum += world.measure().pressure();
    }
    return sum / 100 * world.box().volume() / (double) world.count();
  }

  @Test
  void pressureFollowsThePublishedEquationsOfState() {
    double eta = 0.3;
    assertThat(compressibility(gas(1, 2, 20, Math.sqrt(Math.PI / 4 / eta), Edge.WRAP, 1)))
        .isCloseTo((1 + eta * eta / 8) / Math.pow(1 - eta, 2), withinPercentage(2));
    assertThat(compressibility(gas(1, 3, 7, Math.cbrt(Math.PI / 6 / eta), Edge.WRAP, 0.3)))
        .isCloseTo(
            (1 + eta + eta * eta - Math.pow(eta, 3)) / Math.pow(1 - eta, 3), withinPercentage(2));
  }

  @Test
  void equalSpeedsRelaxToMaxwells() {
    World world = gas(1, 2, 40, 1.6, Edge.WRAP, 5);
    for (Particle p : world.particles()) {
      p.set(Field.VX, Math.cos((double) p.id()));
      p.set(Field.VY, Math.sin((double) p.id()));
    }
    world.step(3);
    double slow =
        world.particles().stream()
            .filter(p -> Math.hypot(p.get(Field.VX), p.get(Field.VY)) < 0.5)
            .count();
    // P(v < s) = 1 - exp(-s² / <v²>), within four binomial standard errors.
    double share = 1 - Math.exp(-0.25);
    assertThat(slow).isCloseTo(1600 * share, within(4 * Math.sqrt(1600 * share * (1 - share))));
  }

  @Test
  void aForceGivesAParabola() {
    World world = table(Edge.OPEN, 0.1);
    ball(world, 0, 1, 2);
    world.force("wind", p -> p.add(Field.FX, 4));
    world.step(10);
    assertThat(world.column(Field.X)[0]).isCloseTo(2, within(1e-12));
  }

  @Test
  void stickySpheresSettleWithoutCollapse() {
    for (double restitution : new double[] {0, 0.3}) {
      World world = gas(1, 2, 5, 1.3, Edge.WALL, 0.02);
      world.configure(options -> options.withBounce(restitution));
      world.use("hard-spheres", Map.of("restitution", restitution, "contactTime", 1e-3));
      world.force("weight", p -> p.add(Field.FY, -5));
      world.step(300);
      assertThat(world.measure().temperature()).isLessThan(0.1);
      assertThat(world.pairs(1 - 1e-9)).isEmpty();
    }
  }

  @Test
  void threadsRowOrderAndFailedStepsLeaveNoTrace() {
    World plain = gas(1, 2, 12, 1.2, Edge.WRAP, 0.1);
    World troubled = gas(3, 2, 12, 1.2, Edge.WRAP, 0.1);
    // A pair stage sorts the rows.
    troubled.plain().eachPair("look", 2, (_, _, _) -> {});
    for (World world : List.of(plain, troubled)) {
      world.use("hard-spheres", Map.of("restitution", 0.8, "contactTime", 0.05));
      world.step(5);
    }
    Stage failing =
        troubled
            .plain()
            .each(
                "fail",
                _ -> {
                  throw new IllegalStateException("on purpose");
                });
    assertThatThrownBy(troubled::step).hasMessageContaining("on purpose");
    assertThat(troubled.measure().virial()).isPositive().isEqualTo(plain.measure().virial());
    failing.remove();
    plain.step(10);
    troubled.step(10);
    assertThat(troubled.hash()).isEqualTo(plain.hash());
  }

  @Test
  void whatCannotBeDoneIsRefusedWithItsCause() {
    World world = table(Edge.WALL, 1);
    world.step();
    assertThatThrownBy(() -> world.use("hard-spheres", Map.of("restitution", 1.5)))
        .hasMessageContaining("restitution must be from 0 to 1, not 1.5");
    Particle first = ball(world, 0.2, 0, 1);
    assertThatThrownBy(world::step).hasMessageContaining("particle 1 overlaps a wall");
    first.set(Field.X, 3);
    Particle second = ball(world, 3.9, 0, HEAVY);
    assertThatThrownBy(world::step).hasMessageContaining("particles 1 and 2 overlap");
    second.set(Field.X, 4 - 1e-12);
    world.step();
    second.set(Field.VX, -5);
    assertThatThrownBy(world::step).hasMessageContaining("jammed");
    second.set(Field.RADIUS, -1);
    assertThatThrownBy(world::step).hasMessageContaining("particle 2 needs a finite radius");
    world.obstacle("rock", new Obstacle.Shape.Ball(new double[] {15, 5}, 1));
    assertThatThrownBy(world::step).hasMessageContaining("obstacle 'rock'");
  }
}
