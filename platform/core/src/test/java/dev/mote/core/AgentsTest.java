package dev.mote.core;

import static dev.mote.api.Field.ID;
import static dev.mote.api.Field.MASS;
import static dev.mote.api.Field.TYPE;
import static dev.mote.api.Field.VX;
import static dev.mote.api.Field.X;
import static dev.mote.api.Field.Y;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Box;
import dev.mote.api.Callback;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Grid;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Formula;
import dev.mote.api.expr.Operator;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.api.expr.PointExpr;
import dev.mote.api.expr.QueryExprs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Grids, reports, queries, types and turns, as a formula and as plain Java, against plain loops.
 */
class AgentsTest {
  @RegisterExtension final Worlds worlds = new Worlds();

  private World crowd(int threads, int count, Edge... edges) {
    World world =
        worlds
            .engine(threads)
            .newWorld(
                WorldOptions.of(Box.of(40, 30).withOrigin(-5, 2).withEdges(edges)).withDt(0.1));
    Random random = new Random(3);
    world.add(
        count,
        (p, i) -> {
          p.set(X, random.nextDouble(-5, 35));
          p.set(Y, random.nextDouble(2, 32));
          p.set(VX, random.nextGaussian());
          p.set(TYPE, i % 50 == 0 ? 2 : i % 2);
        });
    return world;
  }

  private static StageSpec turns(String name, StageSpec.Order order) {
    return StageSpec.of(StageKind.EACH, name).withOrder(order);
  }

  @ParameterizedTest
  @CsvSource({"1, true", "3, true", "3, false"})
  void addsToACellAreExactAndFollowTheSetOfTheHighestId(int threads, boolean compiled) {
    World world = crowd(threads, 6000, Edge.WRAP);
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
    World world = crowd(1, 300, edge);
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
    World world = crowd(1, 50, Edge.WALL);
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
    World world = crowd(1, 3, Edge.WRAP);
    assertThatThrownBy(() -> world.grid("g", 1e-5, 0)).hasMessageContaining("too large");
    Grid grid = world.grid("g", 1, 0);
    world.each("read", p -> p.set(TYPE, grid.at(PointExpr.of(p.get(ID).sub(2).sqrt(), p.get(Y)))));
    assertThatThrownBy(world::step).hasMessageContainingAll("particle 1", "not finite");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void giftsArriveWhenTheStageEndsAndSkipThoseThatAreGone(boolean compiled) {
    World world = crowd(2, 5000, Edge.WRAP);
    Field health = world.addField("health", 10);
    Particle first = world.particle(1).orElseThrow();
    Particle second = world.particle(2).orElseThrow();
    if (compiled) {
      world.each(
          "hit",
          p -> {
            Code code = p.code();
            code.give(
                code.particle(p.get(ID).apply(Operator.REMAINDER, code.constant(2)).add(1)),
                health,
                code.particle(code.constant(1)).get(health));
            code.when(p.get(ID).eq(2), p::remove);
          });
    } else {
      world
          .plain()
          .each(
              "hit",
              p -> {
                world.give(p.id() % 2 == 0 ? first : second, health, first.get(health));
                if (p.id() == 2) {
                  p.remove();
                }
              });
    }
    world.step();
    assertThat(first.get(health)).isEqualTo(10 + 2500 * 10);
    assertThat(world.total(p -> p.get(health))).isEqualTo(4999 * 10 + 2500 * 10);
  }

  @Test
  void logsComeInOrderOfId() {
    World world = crowd(3, 6000, Edge.WRAP);
    world.repel("mix", 0.5, (r, _, _) -> r.mul(0));
    world.move();
    List<Double> logged = new ArrayList<>();
    world.each(
        "log",
        p -> {
          p.code().log(row -> logged.add(row[0]), List.of(p.get(ID)));
          p.code().log(row -> logged.add(row[0]), List.of(p.get(ID).add(0.5)));
        });
    world.step();
    assertThat(logged).hasSize(12_000).isSorted();
  }

  @ParameterizedTest
  @CsvSource({"WRAP, false", "OPEN, false", "WRAP, true"})
  void queriesInAKernelFindWhatTheWorldsDo(Edge edge, boolean takingTurns) {
    World world = crowd(2, 400, edge);
    Field near = world.addField("near", 0);
    Field enemy = world.addField("enemy", 0);
    Field hit = world.addField("hit", 0);
    world.define(
        takingTurns ? turns("look", StageSpec.Order.RANDOM) : StageSpec.of(StageKind.EACH, "look"),
        Rule.of(p -> {
          Code code = p.code();
          QueryExprs.Results around = code.near(PointExpr.of(p), code.constant(3));
          Code.Variable i = code.variable(code.constant(0));
          code.loop(end -> {
            code.when(i.get().ge(around.size()), end::exit);
            p.add(near, around.get(i.get()).get(ID).mul(i.get().add(1)));
            i.set(i.get().add(1));
          });
          p.set(
              enemy,
              code.nearest(
                      PointExpr.of(p),
                      code.constant(2),
                      code.constant(Double.POSITIVE_INFINITY),
                      q -> q.get(TYPE).eq(2))
                  .get(code.constant(1))
                  .get(ID));
          QueryExprs.RayResult ray =
              code.raycast(
                  PointExpr.of(p),
                  List.of(p.get(VX), code.constant(1)),
                  code.constant(9),
                  q -> q.get(TYPE).eq(1),
                  false);
          p.set(
              hit,
              ray.found().select(ray.distance().add(ray.particle().get(ID)), code.constant(-1)));
        }));
    world.step();
    for (Particle p : world.particles()) {
      List<Particle> around = world.near(Point.of(p), 3);
      assertThat(p.get(near))
          .isEqualTo(
              IntStream.range(0, around.size())
                  .mapToDouble(i -> (double) around.get(i).id() * (i + 1))
                  .sum());
      assertThat((long) p.get(enemy))
          .isEqualTo(world.nearest(Point.of(p), 2, 99, q -> q.get(TYPE) == 2).get(1).id());
      assertThat(p.get(hit))
          .isEqualTo(
              world
                  .raycast(Point.of(p), new double[] {p.get(VX), 1}, 9, q -> q.get(TYPE) == 1)
                  .map(one -> one.distance() + (double) one.particle().id())
                  .orElse(-1.0));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "WRAP, 0.9, 1, 0",
    "WRAP, 14, 0, 2",
    "WALL, 14, 2, 1",
    "OPEN, 5, 2, 2",
    "WRAP, 3, 1, 7"
  })
  void typesSelectBothSidesOfAPair(Edge edge, double range, double own, double other) {
    World world = crowd(2, 700, edge);
    Field sum = world.addField("sum", -1);
    world.repel("elbows", 0.4, (r, _, _) -> r.mul(0));
    world.move();
    world.define(
        StageSpec.of(StageKind.EACH_PAIR, "count")
            .withRange(range)
            .withOf(List.of(own))
            .withPartners(List.of(other))
            .withReset(sum, 0),
        Rule.ofPair((_, p, q) -> p.add(sum, q.get(ID))));
    for (int step = 0; step < 8; step++) {
      world.step();
      double[][] points = Worlds.positions(world);
      double[] types = world.column(TYPE);
      double[] expected = new double[types.length];
      Arrays.setAll(
          expected,
          a ->
              types[a] != own
                  ? -1
                  : IntStream.range(0, types.length)
                      .filter(b ->
                          b != a
                              && types[b] == other
                              && world.box().distance(points[a], points[b]) < range)
                      .map(b -> b + 1)
                      .sum());
      assertThat(world.column(sum)).isEqualTo(expected);
      Particle changed = world.particle(step + 1).orElseThrow();
      changed.set(TYPE, step % 3 == 0 ? other : changed.get(TYPE));
      changed.set(sum, -1);
    }
  }

  @Test
  void theOtherTypesAreNotEvenChecked() {
    World world = crowd(1, 5000, Edge.WRAP);
    StageSpec look = StageSpec.of(StageKind.EACH_PAIR, "look").withRange(8);
    Rule nothing = Rule.ofPair((_, _, _) -> {});
    world.define(look, nothing);
    world.step();
    double all = world.checks();
    world.define(look.withPartners(List.of(2.0)), nothing);
    world.step(2);
    assertThat(world.checks()).isBetween(all / 100, all / 25);
  }

  @ParameterizedTest
  @CsvSource({"false, 500, 500", "true, 210, 290"})
  void randomTiesFavourNeitherWolf(boolean random, int least, int most) {
    World world = worlds.start(WorldOptions.of(Box.of(10, 10)));
    world.add(3, (p, i) -> p.set(X, i));
    Field meals = world.addField("meals", 0);
    world.define(
        StageSpec.of(StageKind.MATCH, "eat").withRange(1.5).withRandomTies(random),
        Rule.ofPair((_, p, _) -> p.add(meals, 1)));
    world.step(500);
    assertThat((int) world.column(meals)[0]).isBetween(least, most);
    assertThat(world.column(meals)[0] + world.column(meals)[2]).isEqualTo(500);
  }

  @Test
  void eachSideMayDrawItsOwnNumbers() {
    World world = worlds.start(WorldOptions.of(Box.of(10, 10)));
    world.add(2, (p, i) -> p.set(X, i));
    StageSpec spec = StageSpec.of(StageKind.EACH_PAIR, "draw").withRange(2).withOwnDraws(true);
    world.define(spec, Rule.ofPair((_, p, _) -> p.set(TYPE, p.code().random())));
    world.step();
    double[] compiled = world.column(TYPE);
    World plain = worlds.start(WorldOptions.of(Box.of(10, 10)));
    plain.add(2, (p, i) -> p.set(X, i));
    plain.define(
        spec,
        new Rule.Plain(visit -> {
          visit.p().set(TYPE, visit.random());
          return 0;
        }));
    plain.step();
    assertThat(plain.column(TYPE)).doesNotHaveDuplicates().isEqualTo(compiled);
  }

  /** Each hunter moves, eats its nearest neighbour's grass, removes it and sometimes breeds. */
  @ParameterizedTest
  @EnumSource(StageSpec.Order.class)
  void turnsAreTheSameCompiledCalledAndAfterAKernelFails(StageSpec.Order order) {
    List<String> hashes =
        Stream.of("compiled", "called", "failing")
            .map(way -> {
              World world = crowd(1, 900, Edge.WRAP);
              Grid grass = world.grid("grass", 1, 1);
              Formula formula =
                  code -> {
                    ParticleExpr p = code.p();
                    p.add(X, code.random().mul(4));
                    ParticleExpr prey =
                        code.near(PointExpr.of(p), code.constant(0.3)).get(code.constant(0));
                    code.when(
                        prey.exists(),
                        () -> {
                          p.add(MASS, prey.get(MASS).add(grass.at(PointExpr.of(prey))));
                          grass.set(PointExpr.of(prey), code.constant(0));
                          prey.remove();
                        });
                    code.when(
                        code.random().lt(0.2),
                        () -> code.add(Map.of(X, p.get(X), Y, p.get(Y).add(0.2))));
                    code.when(code.random().lt(0.05), p::remove);
                    code.when(
                        p.get(ID).gt(800).and(code.constant(way.equals("failing"))),
                        () -> code.fail("it was told to", null));
                  };
              Callback callback =
                  visit -> {
                    Particle p = visit.p();
                    p.add(X, visit.random() * 4);
                    world.near(Point.of(p), 0.3).stream()
                        .findFirst()
                        .ifPresent(prey -> {
                          p.add(MASS, prey.get(MASS) + grass.at(Point.of(prey)));
                          grass.set(Point.of(prey), 0);
                          prey.remove();
                        });
                    if (visit.random() < 0.2) {
                      visit.add(Map.of(X, p.x(), Y, p.y() + 0.2));
                    }
                    if (visit.random() < 0.05) {
                      p.remove();
                    }
                    return 0;
                  };
              world.define(
                  turns("hunt", order),
                  way.equals("called")
                      ? new Rule.Plain(callback)
                      : new Rule.Scripted(formula, callback));
              world.step(5);
              assertThat(grass.total()).isBetween(200.0, 1100.0);
              assertThat(world.stage("hunt").runs())
                  .isEqualTo(
                      Map.of(
                              "compiled",
                              Stage.Runs.SCALAR,
                              "called",
                              Stage.Runs.JAVA,
                              "failing",
                              Stage.Runs.INTERPRETED)
                          .get(way));
              return world.hash();
            })
            .toList();
    assertThat(hashes).containsOnly(hashes.getFirst());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCompiledSetUpDrawsWhatTheFunctionWould(boolean failing) {
    Engine engine = worlds.engine(1);
    WorldOptions options = WorldOptions.of(Box.of(10, 10).withEdges(Edge.WRAP));
    int[] calls = {0};
    ObjIntConsumer<Particle> function =
        (p, i) -> {
          calls[0]++;
          p.set(X, 30 * engine.random());
          p.set(VX, p.x() + i * engine.gaussian());
        };
    World called = engine.newWorld(options);
    called.add(5000, function);
    String expected = called.hash() + engine.random();
    World compiled = engine.newWorld(options);
    compiled.add(
        5000,
        code -> {
          code.p().set(X, code.random().mul(30));
          code.p().set(VX, code.p().get(X).add(code.index().mul(code.gaussian())));
          code.when(code.index().eq(failing ? 70 : -1), () -> code.fail("it was told to", null));
        },
        function);
    assertThat(compiled.hash() + engine.random()).isEqualTo(expected);
    assertThat(calls[0]).isEqualTo(failing ? 10_000 : 5000);
  }
}
