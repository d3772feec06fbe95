package dev.mote.core;

import static dev.mote.api.Field.ID;
import static dev.mote.api.Field.MASS;
import static dev.mote.api.Field.VX;
import static dev.mote.api.Field.X;
import static dev.mote.api.Field.Y;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Box;
import dev.mote.api.Callback;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Grid;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.Formula;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.api.expr.PointExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Callbacks that run in order give one result, compiled or called. */
class TurnsAndSetUpsTest {
  @RegisterExtension final Worlds worlds = new Worlds();

  /** Each hunter moves, eats its nearest neighbour's grass, removes it and sometimes breeds. */
  @ParameterizedTest
  @EnumSource(StageSpec.Order.class)
  void turnsAreTheSameCompiledCalledAndAfterAKernelFails(StageSpec.Order order) {
    List<String> hashes =
        Stream.of("compiled", "called", "failing")
            .map(way -> {
              World world = worlds.crowd(1, 900, Edge.WRAP);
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
                  StageSpec.of(StageKind.EACH, "hunt").withOrder(order),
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

  @Test
  void aTurnSeesWhatItsOwnCallChangesByHand() {
    World world = worlds.crowd(1, 3, Edge.WRAP);
    world.define(
        StageSpec.of(StageKind.EACH, "weigh").withOrder(StageSpec.Order.RANDOM),
        new Rule.Compiled(code -> {
          Expr before = code.p().get(MASS);
          code.call(
              id -> {
                world.particle((long) id[0]).orElseThrow().set(MASS, 10 * id[0]);
                return 0;
              },
              code.p().get(ID));
          code.p().set(VX, code.p().get(MASS).sub(before));
        }));
    world.step(1);
    assertThat(world.column(VX)).containsExactly(9, 19, 29);
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 97, 499})
  void turnsGoByIdWhenMostIdsAreGone(int gap) {
    World world = worlds.crowd(1, 3000, Edge.WRAP);
    world.particles().stream().filter(p -> p.id() % gap != 0).toList().forEach(Particle::remove);
    List<Long> ids = new ArrayList<>();
    world.define(
        StageSpec.of(StageKind.EACH, "call").withOrder(StageSpec.Order.ID),
        new Rule.Plain(visit -> ids.add(visit.p().id()) ? 0 : 1));
    world.step(1);
    assertThat(ids)
        .isEqualTo(LongStream.rangeClosed(1, 3000 / gap).map(i -> gap * i).boxed().toList());
  }
}
