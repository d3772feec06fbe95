package dev.mote.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Obstacle;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.ObstacleHit;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.expr.PointExpr;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Lines of sight and rays among obstacles. */
class SightTest {
  private static final double ENDLESS = Double.POSITIVE_INFINITY;

  @RegisterExtension final Worlds worlds = new Worlds();

  private World world(Box box) {
    return worlds.engine(3).newWorld(WorldOptions.of(box).withDt(1));
  }

  private static double[] at(double... coordinates) {
    return coordinates;
  }

  private static double cast(World world, Point from, double... direction) {
    return world
        .raycastObstacles(from, direction, ENDLESS)
        .map(ObstacleHit::distance)
        .orElse(ENDLESS);
  }

  private static boolean crosses(Shape shape, Line2D line) {
    return switch (shape) {
      case Shape.Ball(double[] c, double radius) -> line.ptSegDist(c[0], c[1]) < radius;
      case Shape.Block(double[] min, double[] max) ->
          line.intersects(new Rectangle2D.Double(min[0], min[1], max[0] - min[0], max[1] - min[1]));
      case Shape.Segment(double[] a, double[] b) -> line.intersectsLine(a[0], a[1], b[0], b[1]);
    };
  }

  @ParameterizedTest
  @EnumSource(names = {"WALL", "WRAP"})
  void aKernelSeesWhatPlainGeometrySees(Edge edge) {
    World world = world(Box.of(100, 100).withEdges(edge));
    Random random = new Random(1);
    List<Shape> shapes = new ArrayList<>();
    for (int i = 0; i < 90; i++) {
      double[] low = at(random.nextDouble(100), random.nextDouble(100));
      double[] high = at(low[0] + random.nextDouble(1, 5), low[1] + random.nextDouble(1, 5));
      shapes.add(
          i % 3 == 0
              ? new Shape.Ball(low, 1.5)
              : i % 3 == 1 ? new Shape.Block(low, high) : new Shape.Segment(low, high));
      world.obstacle("o" + i, shapes.getLast(), 1, 0);
    }
    Field sees = world.addField("sees", 0);
    world.add(
        3000,
        (p, _) ->
            List.of(Field.X, Field.Y, Field.VX, Field.VY)
                .forEach(field -> p.set(field, random.nextDouble(100))));
    world.each(
        "look",
        p -> {
          PointExpr other = PointExpr.of(p.get(Field.VX), p.get(Field.VY));
          other
              .code()
              .when(
                  other.code().visible(PointExpr.of(p), other),
                  () -> p.set(sees, other.code().constant(1)));
        });
    world.step(1);
    int images = edge == Edge.WRAP ? 1 : 0;
    int seen = 0;
    for (Particle p : world.particles()) {
      double[] way = world.offset(Point.of(p), Point.of(p.get(Field.VX), p.get(Field.VY)));
      boolean clear = true;
      for (double x = p.x() - 100 * images; x < p.x() + 100 * images + 1; x += 100) {
        for (double y = p.y() - 100 * images; y < p.y() + 100 * images + 1; y += 100) {
          Line2D line = new Line2D.Double(x, y, x + way[0], y + way[1]);
          clear &= shapes.stream().noneMatch(shape -> crosses(shape, line));
        }
      }
      assertThat(p.get(sees) == 1).isEqualTo(clear);
      seen += clear ? 1 : 0;
    }
    assertThat(seen).isBetween(200, 2800);
  }

  @Test
  void jointsAreClosedAndASurfaceDoesNotHideWhatLiesOnIt() {
    World world = world(Box.of(10, 10));
    world.obstacle("a", new Shape.Segment(at(0.1, 3.3), at(2.1, 2.1)), 1, 0);
    world.obstacle("b", new Shape.Segment(at(2.1, 2.1), at(3.3, 0.1)), 1, 0);
    world.obstacle("c", new Shape.Block(at(6, 0.1), at(7, 0.7)), 1, 0);
    world.obstacle("d", new Shape.Block(at(6, 0.7), at(7, 1.9)), 1, 0);
    assertThat(world.visible(Point.of(1, 1), Point.of(4, 4))).isFalse();
    assertThat(world.visible(Point.of(5, 0.7), Point.of(8, 0.7))).isFalse();
    assertThat(world.visible(Point.of(5, 1), Point.of(6, 1.5))).isTrue();
    assertThat(world.visible(Point.of(6, 1.5), Point.of(5, 1))).isTrue();
    assertThat(world.visible(Point.of(6, 1.5), Point.of(7, 1.5))).isFalse();
    assertThat(world.visible(Point.of(6.5, 1.5), Point.of(6.5, 1.5))).isFalse();
  }

  @Test
  void aRayMeetsTheFirstObstacleWhereItIsNow() {
    World world = world(Box.of(20, 20, 20).withEdges(Edge.WRAP));
    world.obstacle("block", new Shape.Block(at(-2, 0, 0), at(1, 9, 9)), 1, 0);
    Obstacle ball = world.obstacle("ball", new Shape.Ball(at(12, 5, 8), 5), 1, 0);
    Point eye = Point.of(2, 5, 5);
    assertThat(cast(world, eye, 1e-300, 0, 0)).isCloseTo(6, within(1e-11));
    assertThat(world.raycastObstacles(eye, at(1, 0, 0), 6).orElseThrow().obstacle())
        .isEqualTo(ball);
    assertThat(world.raycastObstacles(eye, at(1, 0, 0), 5.9)).isEmpty();
    assertThat(cast(world, Point.of(12, 5, 5), 0, 1, 0)).isZero();
    assertThat(cast(world, Point.of(12, 15, 19), 0, 0, 1)).isInfinite();
    ball.setVelocity(0, 0, 3);
    world.move();
    world.step(1);
    assertThat(cast(world, eye, 1, 0, 0)).isCloseTo(16, within(1e-11));
    assertThatThrownBy(() -> cast(world, eye, 0, 0, 0)).hasMessageContaining("direction");
    assertThatThrownBy(() -> world.raycastObstacles(eye, at(1, 0, 0), -1))
        .hasMessageContaining("length");
  }
}
