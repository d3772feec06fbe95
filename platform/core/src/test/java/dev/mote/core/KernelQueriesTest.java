package dev.mote.core;

import static dev.mote.api.Field.ID;
import static dev.mote.api.Field.TYPE;
import static dev.mote.api.Field.VX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.PointExpr;
import dev.mote.api.expr.QueryExprs;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queries in a formula, against the world's own. */
class KernelQueriesTest {
  @RegisterExtension final Worlds worlds = new Worlds();

  @ParameterizedTest
  @CsvSource({"WRAP, false", "OPEN, false", "WRAP, true"})
  void queriesInAKernelFindWhatTheWorldsDo(Edge edge, boolean takingTurns) {
    World world = worlds.crowd(2, 400, edge);
    Field near = world.addField("near", 0);
    Field enemy = world.addField("enemy", 0);
    Field hit = world.addField("hit", 0);
    world.define(
        takingTurns
            ? StageSpec.of(StageKind.EACH, "look").withOrder(StageSpec.Order.RANDOM)
            : StageSpec.of(StageKind.EACH, "look"),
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
}
