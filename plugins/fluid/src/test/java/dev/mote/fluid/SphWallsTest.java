package dev.mote.fluid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Obstacle;
import dev.mote.api.Obstacle.Geometry;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.Particle;
import dev.mote.api.World;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SphWallsTest extends Tanks {
  private static final Box WALLED = Box.of(3, 3).withEdges(Edge.WALL);

  @Test
  void aDamAndAFloorCarryTheHydrostaticLoad() {
    World world = tank(WALLED.withOrigin(0, -1), Map.of()).fill(1.0, 1.5).world();
    Obstacle floor = world.obstacle("floor", new Shape.Block(at(0, -1), at(3, 0)));
    Obstacle dam = world.obstacle("dam", new Shape.Block(at(1, 0), at(2, 2)));
    world.step(1500);
    assertThat(dam.force()[0]).isCloseTo(1000 * 1.5 * 1.5 / 2, withinPercentage(3));
    assertThat(dam.force()[1]).isCloseTo(0, within(1.0));
    assertThat(floor.force()[1]).isCloseTo(-1500, withinPercentage(2));
  }

  @Test
  void aMeshCarriesTheHydrostaticLoad() {
    Box box = Box.of(2, 3, 0.7).withEdges(Edge.WALL, Edge.WALL, Edge.WALL);
    World world = tank(box, Map.of()).fill(0.5, 1.2, 0.7).world();
    double[] corners = at(0.5, 0, 0, 0.5, 2, 0, 0.5, 2, 0.7, 0.5, 0, 0.7);
    Obstacle dam = world.obstacle("dam", new Geometry.Mesh(corners, new int[] {0, 1, 2, 0, 2, 3}));
    world.step(700);
    assertThat(dam.force()[0]).isCloseTo(0.7 * 1000 * 1.2 * 1.2 / 2, withinPercentage(4));
  }

  @Test
  void aFloorOfTilesIsOneFloor() {
    double[][] heights = new double[2][];
    for (int run = 0; run < 2; run++) {
      Box box = Box.of(2, 3).withOrigin(0, -1).withEdges(Edge.WRAP, Edge.OPEN);
      Tank tank = tank(box, Map.of()).fill(2.0, 1.0);
      int tiles = run == 0 ? 1 : 10;
      for (int i = 0; i < tiles; i++) {
        Shape tile = new Shape.Block(at(2.0 * i / tiles, -0.5), at(2.0 * (i + 1) / tiles, 0));
        tank.world().obstacle("tile " + i, tile, 0, 0);
      }
      tank.world().step(500);
      assertThat(tank.topSpeed()).isLessThan(0.02);
      heights[run] = tank.world().column(Field.Y);
    }
    assertThat(heights[1]).containsExactly(heights[0], within(1e-6));
  }

  /** A regular polygon's outline with a radius of 1, filled with liquid below a height. */
  private static Obstacle drum(Tank tank, int sides, double level) {
    double[] points =
        IntStream.rangeClosed(0, sides)
            .mapToDouble(i -> 2 * Math.PI * (i % sides) / sides)
            .flatMap(angle -> DoubleStream.of(1 + Math.sin(angle), 1 - Math.cos(angle)))
            .toArray();
    Obstacle drum = tank.world().obstacle("drum", new Geometry.Path(points), 0, 0);
    for (Particle p : tank.fill(2.0, level).world().particles()) {
      if (Math.hypot(p.x() - 1, p.y() - 1) > 1 || drum.distance(p.x(), p.y()) < 0.1 * SPACING) {
        p.remove();
      }
    }
    return drum;
  }

  @Test
  void bluntCornersLeaveTheLiquidAtRest() {
    for (int sides : new int[] {24, 200}) {
      Tank tank = tank(Box.of(2, 2), Map.of());
      Obstacle drum = drum(tank, sides, 1);
      tank.world().step(2000);
      assertThat(tank.topSpeed()).isLessThan(0.05);
      assertThat(drum.force()[1]).isCloseTo(-10.0 * tank.world().count(), withinPercentage(3));
    }
  }

  @Test
  void aTurningDrumTakesTheLiquidAlongUnlessItSlips() {
    for (String walls : List.of("no-slip", "free-slip")) {
      Tank tank = tank(Box.of(2, 2), Map.of("walls", walls, "gravity", 0, "viscosity", 0.5));
      drum(tank, 200, 2).setSpin(0.5);
      tank.world().step(300);
      double momentum = 0;
      double inertia = 0;
      for (Particle p : tank.world().particles()) {
        momentum += (p.x() - 1) * p.get(Field.VY) - (p.y() - 1) * p.get(Field.VX);
        inertia += Math.pow(Math.hypot(p.x() - 1, p.y() - 1), 2);
      }
      assertThat(momentum / inertia).isCloseTo(walls.equals("no-slip") ? 0.5 : 0, within(0.01));
    }
  }

  @Test
  void aDropThatTurnsWithABallFeelsNoFriction() {
    for (int share = 0; share <= 1; share++) {
      Box box = Box.of(4, 4, 4).withOrigin(-2, -2, -2);
      World world = tank(box, Map.of("walls", "no-slip", "gravity", 0)).world();
      Obstacle ball = world.obstacle("ball", new Shape.Ball(at(0, 0, 0), 0.6));
      ball.setSpin(0.01, 0.02, 0.03);
      Particle drop = world.add(Map.of(Field.X, 0.2, Field.Y, -0.3, Field.Z, 0.6));
      double[] turning = at(0.021, 0, -0.007);
      for (int axis = 0; axis < 3; axis++) {
        drop.set(Field.velocity(axis), share * turning[axis]);
      }
      world.step();
      if (share == 0) {
        assertThat(ball.force()[0]).isLessThan(-1e-3);
      } else {
        assertThat(ball.force()).containsExactly(at(0, 0, 0), within(1e-5));
      }
    }
  }

  @Test
  void flowBetweenNoSlipWallsIsAParabola() {
    Box box = Box.of(1.6, 0.8).withEdges(Edge.WALL, Edge.WRAP);
    World world = tank(box, Map.of("walls", "no-slip", "viscosity", 0.5)).fill(1.6, 0.8).world();
    world.step(800);
    for (Particle p : world.particles()) {
      assertThat(-p.get(Field.VY)).isCloseTo(p.x() * (1.6 - p.x()), within(0.03 * 0.64));
    }
  }

  @Test
  void aSlidingPlateFeelsNewtonsStress() {
    Box box = Box.of(0.8, 2).withEdges(Edge.WRAP, Edge.WALL);
    Map<String, ?> options = Map.of("walls", "no-slip", "viscosity", 0.5, "gravity", 0);
    World world = tank(box, options).fill(0.8, 1.0).world();
    Obstacle plate = world.obstacle("plate", new Shape.Block(at(0, 1), at(0.8, 1.5)));
    plate.setVelocity(0.2, 0);
    world.step(500);
    assertThat(plate.force()[0]).isCloseTo(-1000 * 0.5 * 0.2 * 0.8, withinPercentage(3));
  }

  @Test
  void aSolidThatIsReplacedByALargerOneDisplacesLiquid() {
    World world = tank(WALLED, Map.of("gravity", 0)).fill(1.0, 1.0).world();
    world.obstacle("rock", new Shape.Block(at(1, 0), at(2, 1)));
    List<Obstacle> solids = world.obstacles();
    world.step(3);
    assertThat(world.obstacles()).isSameAs(solids);
    world.obstacle("rock", new Shape.Block(at(0.7, 0), at(2, 1)));
    world.step();
    assertThat(world.count()).isEqualTo(70);
  }

  @Test
  void liquidInsideASolidIsRemovedWithOneWarning() {
    for (int stepsBefore : new int[] {0, 300}) {
      warnings.clear();
      Tank tank = tank(Box.of(2, 3).withEdges(Edge.WALL), Map.of()).fill(2.0, 1.5);
      tank.world().step(stepsBefore);
      Obstacle rock = tank.world().obstacle("rock", new Shape.Ball(at(1.03, 0.7), 0.42));
      long inside =
          tank.world().particles().stream().filter(p -> rock.distance(p.x(), p.y()) < 0).count();
      for (int sample = 0; sample < 50; sample++) {
        tank.world().step(4);
        assertThat(tank.topSpeed()).isLessThan(0.4);
      }
      tank.world().add(Map.of(Field.X, 1.0, Field.Y, 0.7));
      tank.world().step();
      assertThat(tank.world().count()).isEqualTo(300 - inside);
      assertThat(warnings).singleElement().asString().contains("removed " + inside + " particles");
    }
  }
}
