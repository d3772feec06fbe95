package dev.mote.fluid;

import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Obstacle;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.PointExpr;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The share of a particle's density that walls and obstacles supply, and its gradient. What each
 * solid leaves open is multiplied, so that a corner is not counted twice.
 */
final class SphBoundary {
  /** Keeps 0 / 0 out of the normal on a surface. */
  private static final double TINY = 1e-100;

  private final Code code;
  private final World world;
  private final WendlandKernel smoothing;
  private final Expr[] opening;
  private Expr open;

  SphBoundary(Code code, WendlandKernel smoothing) {
    this.code = code;
    this.smoothing = smoothing;
    world = code.world();
    open = code.constant(1);
    opening = vector(_ -> code.constant(0));
    List<Edge> edges = edges();
    List<Class<?>> kinds = kinds();
    code.assume(() -> edges().equals(edges) && kinds().equals(kinds));
    for (int axis = 0; axis < edges.size(); axis++) {
      if (edges.get(axis) == Edge.WALL) {
        addWalls(axis);
      }
    }
    for (int index = 0; index < kinds.size(); index++) {
      addObstacle(index);
    }
  }

  Expr share() {
    return open.neg().add(1);
  }

  /** Minus the gradient of the share: it points away from the solids. */
  Expr away(int axis) {
    return opening[axis];
  }

  private List<Edge> edges() {
    return IntStream.range(0, world.dimensions()).mapToObj(world.box()::edge).toList();
  }

  private List<Class<?>> kinds() {
    return world.obstacles().stream().map(Obstacle::shape).<Class<?>>map(Shape::getClass).toList();
  }

  private void addWalls(int axis) {
    Expr low = code.uniform(() -> world.box().origin(axis));
    Expr high = code.uniform(() -> world.box().max(axis));
    add(position(axis).sub(low), vector(other -> code.constant(other == axis ? 1 : 0)));
    add(high.sub(position(axis)), vector(other -> code.constant(other == axis ? -1 : 0)));
  }

  private void addObstacle(int index) {
    switch (shape(index)) {
      case Shape.Ball _ ->
          addAround(
              offset(vector(axis -> read(index, s -> ((Shape.Ball) s).center()[axis]))),
              read(index, s -> ((Shape.Ball) s).radius()));
      case Shape.Block _ -> addAround(fromBlock(index), code.constant(0));
      case Shape.Segment _ -> addAround(fromSegment(index), code.constant(0));
    }
  }

  private Expr[] fromBlock(int index) {
    Expr[] min = vector(axis -> read(index, s -> ((Shape.Block) s).min()[axis]));
    Expr[] half =
        vector(axis -> read(index, s -> ((Shape.Block) s).max()[axis]).sub(min[axis]).mul(0.5));
    Expr[] offset = offset(vector(axis -> min[axis].add(half[axis])));
    return vector(axis -> offset[axis].sub(offset[axis].max(half[axis].neg()).min(half[axis])));
  }

  private Expr[] fromSegment(int index) {
    Expr[] from = vector(axis -> read(index, s -> ((Shape.Segment) s).from()[axis]));
    Expr[] half =
        vector(axis -> read(index, s -> ((Shape.Segment) s).to()[axis]).sub(from[axis]).mul(0.5));
    Expr[] offset = offset(vector(axis -> from[axis].add(half[axis])));
    Expr along = dot(offset, half).div(dot(half, half).max(TINY)).max(-1).min(1);
    return vector(axis -> offset[axis].sub(half[axis].mul(along)));
  }

  /** From a point to the particle, by nearest image. */
  private Expr[] offset(Expr[] point) {
    return code.offset(PointExpr.of(point), PointExpr.of(code.p())).toArray(Expr[]::new);
  }

  private void addAround(Expr[] offset, Expr radius) {
    Expr length = dot(offset, offset).sqrt().max(TINY);
    add(length.sub(radius), vector(axis -> offset[axis].div(length)));
  }

  private void add(Expr distance, Expr[] normal) {
    Expr left = smoothing.solidShare(distance).neg().add(1).max(0);
    Expr slope = smoothing.solidSlope(distance).mul(open);
    Arrays.setAll(opening, axis -> opening[axis].mul(left).add(slope.mul(normal[axis])));
    open = open.mul(left);
  }

  private Shape shape(int index) {
    return world.obstacles().get(index).shape();
  }

  private Expr read(int index, ToDoubleFunction<Shape> part) {
    return code.uniform(() -> part.applyAsDouble(shape(index)));
  }

  private Expr position(int axis) {
    return code.p().get(Field.position(axis));
  }

  private Expr[] vector(IntFunction<Expr> component) {
    return IntStream.range(0, world.dimensions()).mapToObj(component).toArray(Expr[]::new);
  }

  private static Expr dot(Expr[] a, Expr[] b) {
    Expr sum = a[0].mul(b[0]);
    for (int axis = 1; axis < a.length; axis++) {
      sum = sum.add(a[axis].mul(b[axis]));
    }
    return sum;
  }
}
