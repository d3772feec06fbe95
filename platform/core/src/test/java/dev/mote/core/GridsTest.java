package dev.mote.core;

import static dev.mote.api.Field.ID;
import static dev.mote.api.Field.TYPE;
import static dev.mote.api.Field.X;
import static dev.mote.api.Field.Y;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Grid;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.expr.PointExpr;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Grids, as formulas and plain Java read and change them. */
class GridsTest {
  @RegisterExtension final Worlds worlds = new Worlds();

  @ParameterizedTest
  @CsvSource({"1, true", "3, true", "3, false"})
  void addsToACellAreExactAndFollowTheSetOfTheHighestId(int threads, boolean compiled) {
    World world = worlds.crowd(threads, 6000, Edge.WRAP);
    Grid grid = world.grid("g", 100, 5);
    Field amount = world.addField("amount", 0);
    Field seen = world.addField("seen", 0);
    double[] terms = {1e100, 1, 1e-100, -1e100, 1e50, -1e50};
    world.particles().forEach(p -> p.set(amount, terms[(int) p.id() % 6]));
    if (compiled) {
      world.each(
          "lay",
          p -> {
            PointExpr at = PointExpr.of(p);
            grid.add(at, p.get(amount));
            grid.set(at, p.get(ID));
            p.set(seen, grid.at(at));
          });
    } else {
      world
          .plain()
          .each(
              "lay",
              p -> {
                Point at = Point.of(p);
                grid.add(at, p.get(amount));
                grid.set(at, p.get(ID));
                p.set(seen, grid.at(at));
              });
    }
    world.step();
    assertThat(grid.values()).containsExactly(6000 + 1000);
    assertThat(world.column(seen)).containsOnly(5);
  }

  @ParameterizedTest
  @EnumSource(Edge.class)
  void aKernelFindsTheCellsAndSlopesThatJavaDoes(Edge edge) {
    World world = worlds.crowd(1, 300, edge);
    Grid grid = world.grid("g", 3, 0);
    assertThat(grid.shape()).containsExactly(14, 10);
    world.eachCell(
        "ramp",
        grid,
        (_, at) -> at.coordinates().get(0).mul(2).add(at.coordinates().get(1).mul(100)));
    List<Field> fields =
        Stream.of("at", "sample", "slope").map(name -> world.addField(name, 0)).toList();
    world.each(
        "read",
        p -> {
          PointExpr far = PointExpr.of(p.get(X).mul(3), p.get(Y));
          p.set(fields.get(0), grid.at(far));
          p.set(fields.get(1), grid.sample(far));
          p.set(fields.get(2), grid.gradient(far).get(1));
        });
    world.step();
    for (Particle p : world.particles()) {
      Point far = Point.of(3 * p.x(), p.y());
      assertThat(fields.stream().map(p::get))
          .containsExactly(grid.at(far), grid.sample(far), grid.gradient(far)[1]);
    }
    assertThat(grid.sample(Point.of(7, 11))).isCloseTo(1114, within(1e-9));
    assertThat(grid.gradient(Point.of(7, 11))).containsExactly(new double[] {2, 100}, within(1e-9));
    assertThat(grid.at(Point.of(-6, 3))).isEqualTo(grid.values()[edge == Edge.WRAP ? 13 : 0]);
  }

  @ParameterizedTest
  @CsvSource({"2, WRAP", "2, WALL", "3, WRAP", "3, OPEN"})
  void diffusionSharesAmongTheNeighboursAndKeepsWhatWouldLeave(int dimensions, Edge edge) {
    World world =
        worlds.start(
            WorldOptions.of((dimensions == 2 ? Box.of(5, 4) : Box.of(5, 4, 3)).withEdges(edge)));
    Grid grid = world.grid("g", 1, 0);
    int neighbours = dimensions == 2 ? 8 : 26;
    grid.set(Point.of(new double[dimensions]), 4 * neighbours);
    world.diffuse("spread", grid, 0.5, 0.5);
    world.step();
    int reached = edge == Edge.WRAP ? neighbours : (1 << dimensions) - 1;
    assertThat(grid.values()[0]).isCloseTo(2 * neighbours - reached, within(1e-12));
    assertThat(Arrays.stream(grid.values()).filter(value -> Math.abs(value - 1) < 1e-12))
        .hasSize(reached);
    assertThat(grid.total()).isCloseTo(2 * neighbours, within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(strings = {"verlet", "heun", "euler"})
  void aForceStageChangesAGridOnceInAStep(String integrator) {
    World world =
        worlds.engine(1).newWorld(WorldOptions.of(Box.of(4, 4)).withIntegrator(integrator));
    Grid grid = world.grid("g", 1, 0);
    Particle only = world.add(Map.of(Field.X, 1.0));
    world.force("lay", p -> grid.add(PointExpr.of(p), p.get(Field.MASS)));
    world.move();
    world.step(2);
    only.set(Field.X, 2);
    world.measure();
    world.step();
    assertThat(grid.total()).isEqualTo(3);
  }

  @Test
  void gridsAreRolledBackHashedAndSaved() {
    World world = worlds.crowd(1, 50, Edge.WALL);
    Grid grid = world.grid("g", 2, 1);
    world.each("lay", p -> grid.add(PointExpr.of(p), p.get(ID)));
    world.diffuse("spread", grid, 0.3, 0.1);
    world.step(2);
    String before = world.hash();
    world.every(
        "fault",
        1,
        () -> {
          world.grid("late", 5, 0);
          world.grid("g", 4, 0);
          world.field("missing");
        });
    assertThatThrownBy(world::step).hasMessageContaining("missing");
    assertThat(world.hash()).isEqualTo(before);
    assertThat(world.grids()).containsExactly(grid);
    grid.add(Point.of(0, 5), 1);
    assertThat(world.hash()).isNotEqualTo(before);
  }

  @Test
  void aGridBeyondTheLimitAndAPointThatIsNotFiniteAreRefused() {
    World world = worlds.crowd(1, 3, Edge.WRAP);
    assertThatThrownBy(() -> world.grid("g", 1e-5, 0)).hasMessageContaining("too large");
    Grid grid = world.grid("g", 1, 0);
    world.each("read", p -> p.set(TYPE, grid.at(PointExpr.of(p.get(ID).sub(2).sqrt(), p.get(Y)))));
    assertThatThrownBy(world::step).hasMessageContainingAll("particle 1", "not finite");
  }
}
