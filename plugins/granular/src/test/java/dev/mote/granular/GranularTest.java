package dev.mote.granular;

import static dev.mote.granular.GranularFixture.HERTZ;
import static dev.mote.granular.GranularFixture.HOOKE;
import static dev.mote.granular.GranularFixture.grain;
import static dev.mote.granular.GranularFixture.model;
import static dev.mote.granular.GranularFixture.pull;
import static dev.mote.granular.GranularFixture.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mote.api.Checkpoint;
import dev.mote.api.Field;
import dev.mote.api.Lattice;
import dev.mote.api.Obstacle;
import dev.mote.api.Particle;
import dev.mote.api.World;
import dev.mote.api.plugin.Callable;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The behaviour's options and warnings, and its place in a run. */
class GranularTest {
  private static final Map<String, Object> SAND =
      with(HERTZ, "friction", 0.5, "rolling", 0.1, "restitution", 0.5);

  @RegisterExtension final GranularFixture fixture = new GranularFixture();

  @Test
  void aRunHasTheSameBitsOnThreadsAfterACheckpointAndWhereverUseStands() {
    World whole = crowd(1, true);
    whole.step(40);
    Checkpoint halfway = fixture.engine().checkpoint();
    crowd(3, true);
    World resumed = fixture.engine().restore(halfway);
    resumed.step(40);
    World measured = crowd(3, false);
    for (int look = 0; look < 4; look++) {
      measured.step(20);
      assertThat(measured.measure().virial()).isPositive();
    }
    whole.step(40);
    assertThat(List.of(resumed.hash(), measured.hash())).containsOnly(whole.hash());
    assertThat(whole.total(p -> p.get(whole.field("omegax")).abs())).isGreaterThan(100);
  }

  private World crowd(int threads, boolean useFirst) {
    World world = fixture.empty(3, 1e-3, threads);
    world.lattice(
        Lattice.of(Lattice.Kind.CUBIC, 1), (p, i) -> p.set(Field.RADIUS, 0.495 + 0.002 * (i % 7)));
    world.thermalize(1);
    if (useFirst) {
      world.use("granular", SAND);
    }
    world.move();
    if (!useFirst) {
      world.use("granular", SAND);
    }
    return world;
  }

  @Test
  void aMatrixGivesEachPairOfTypesItsValueAndWallsTakeOneOfThem() {
    Map<String, Object> options =
        with(HOOKE, "restitution", List.of(List.of(0.2, 0.5), new double[] {0.5, 0.8}));
    for (boolean ownType : new boolean[] {true, false}) {
      World world = fixture.world(2, 1e-4, ownType ? options : with(options, "wallType", 0));
      Particle left = grain(world, 5, 5, 1, 0);
      Particle right = grain(world, 6, 5, 0, 0);
      Particle onWall = grain(world, 10, 0.5, 0, -1);
      right.set(Field.TYPE, 1);
      onWall.set(Field.TYPE, 1);
      world.step(500);
      assertThat(right.get(Field.VX) - left.get(Field.VX)).isCloseTo(0.5, within(0.005));
      assertThat(onWall.get(Field.VY)).isCloseTo(ownType ? 0.8 : 0.5, within(0.005));

      grain(world, 15, 0.49, 0, 0).set(Field.TYPE, 2);
      assertThatThrownBy(world::step).hasMessageContaining("not in the matrix of restitution");
    }
  }

  @Test
  void aFunctionIsFollowed() {
    double[] wanted = new double[] {1};
    World world = fixture.world(2, 1e-4, with(HOOKE, "restitution", (Callable) _ -> wanted[0]));
    for (double restitution : new double[] {0.9, 0.3}) {
      wanted[0] = restitution;
      Particle ball = grain(world, 10 * restitution, 0.5, 0, -1);
      world.step(500);
      assertThat(ball.get(Field.VY)).isCloseTo(restitution, within(0.005));
    }
  }

  @Test
  void aMovingSoftObstacleDragsAGrainAndBearsItsWeight() {
    World world = fixture.world(2, 1e-3, with(HOOKE, "friction", 0.5, "restitution", 0.3));
    Obstacle belt =
        world.obstacle("belt", new Obstacle.Shape.Block(new double[] {1, 1}, new double[] {15, 2}));
    belt.setHard(false);
    belt.setVelocity(0.7, 0);
    pull(world, 0, -3);
    Particle ball = grain(world, 10, 2.5, 0, 0);
    world.step(1500);
    assertThat(ball.get(Field.VX)).isCloseTo(0.2, withinPercentage(0.5));
    assertThat(belt.force()[1]).isCloseTo(-3, withinPercentage(0.1));
  }

  @Test
  void rollingFrictionTurnsAGrainWithTheTableUnderIt() {
    World world = fixture.world(3, 1e-3, SAND);
    Obstacle table =
        world.obstacle(
            "table", new Obstacle.Shape.Block(new double[] {8, 1, 8}, new double[] {12, 2, 12}));
    table.setHard(false);
    table.setPivot(10, 2, 10);
    table.setSpin(0, 0.7, 0);
    pull(world, 0, -3);
    Particle ball = grain(world, 10, 2.5, 0, 0);
    world.step(1500);
    assertThat(ball.get(world.field("omegay"))).isCloseTo(0.7, withinPercentage(0.5));
  }

  @Test
  void spinStaysAsItIsWhileMoveIsOff() {
    World world = fixture.world(2, 1e-3, SAND);
    Particle ball = grain(world, 10, 0.49, 5, 0);
    world.step(2);
    world.stage("move").setEnabled(false);
    world.step();
    double spin = ball.get(world.field("omegaz"));
    world.step(10);
    assertThat(ball.get(world.field("omegaz"))).isNegative().isEqualTo(spin);
  }

  @Test
  void aHardObstacleGetsOneWarning() {
    World world = fixture.world(2, 1e-3, SAND);
    grain(world, 10, 10, 0, 0);
    world.obstacle("post", new Obstacle.Shape.Ball(new double[] {3, 3}, 1));
    world.step(250);
    assertThat(fixture.warnings).singleElement().asString().endsWith("give hard: false to 'post'");
    fixture.warnings.clear();
  }

  @ParameterizedTest
  @CsvSource({"hertz, 0.00358", "hooke, 0.00222"})
  void aLongStepGetsOneWarningWithAStepThatSuits(String model, double limit) {
    World world = fixture.world(3, 0.01, model(model));
    world.step(3);
    grain(world, 10, 10, 0, 0);
    world.step(250);
    assertThat(fixture.warnings).singleElement().asString().contains("dt 0.01 is too large");
    double advice = Double.parseDouble(fixture.warnings.removeLast().replaceAll(".* ", ""));
    assertThat(advice).isBetween(0.85 * limit, limit);
    world.configure(options -> options.withDt(advice));
    world.step(100);
    assertThat(fixture.warnings).isEmpty();

    grain(world, 5, 5, 0, 0).set(Field.MASS, 0.1);
    world.step(100);
    assertThat(fixture.warnings.removeLast()).contains("too large");
  }

  @Test
  void badOptionsAreRefusedWithTheirCause() {
    World world = fixture.empty(2, 1e-3, 1);
    List<List<Double>> lopsided = List.of(List.of(0.1, 0.2), List.of(0.3, 0.4));
    Map.of(
            Map.<String, Object>of(), "needs the option 'youngs'",
            Map.<String, Object>of("model", "hooke"), "needs the option 'stiffness'",
            with(HERTZ, "stiffness", 1), "add model: 'hooke'",
            with(HOOKE, "poisson", 0.3), "not youngs or poisson",
            with(HERTZ, "restitution", 0), "restitution must be from 0.01 to 1, not 0",
            with(HERTZ, "friction", List.of(0.1, 0.2)), "a row and a column for each type",
            with(HERTZ, "rolling", lopsided), "must be symmetric",
            with(HERTZ, "cohesion", List.of(List.of(-1))),
                "each element of cohesion must be 0 or more",
            with(HERTZ, "friction", List.of(List.of(1)), "wallType", 1),
                "wallType is not in the matrix")
        .forEach((options, cause) ->
            assertThatThrownBy(() -> world.use("granular", options)).hasMessageContaining(cause));
    assertThat(world.stages()).isEmpty();
  }

  @Test
  void theLeastRestitutionIsWithinReachOfTheSolver() {
    // An overdamped linear spring that cannot pull gives e = exp(-2ζ·acosh(ζ) / √(ζ² - 1)).
    double ratio = Restitution.dampingRatio(0.01, 1);
    double root = Math.sqrt(ratio * ratio - 1);
    assertThat(Math.exp(-2 * ratio * Math.log(ratio + root) / root))
        .isCloseTo(0.01, withinPercentage(0.1));
    assertThat(Restitution.dampingRatio(0.01, 1.5))
        .isGreaterThan(Restitution.dampingRatio(0.0101, 1.5));
  }
}
