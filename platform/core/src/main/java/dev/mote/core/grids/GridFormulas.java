package dev.mote.core.grids;

import dev.mote.api.expr.Code;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.PointExpr;
import dev.mote.api.expr.Reduction;
import dev.mote.kernel.call.HostCall;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * One grid's part in one formula. Finding a cell is the twin of {@link GridCells#indexOf}. When
 * particles take turns, every access is a call that acts at once.
 */
public final class GridFormulas {
  /** Below this, a coordinate in cells cannot overflow. */
  private static final double FURTHEST = 1e200;

  private final GridStore store;
  private final GridValues grid;
  private final GridCells cells;
  private final Code code;

  public GridFormulas(GridStore store, String name, Code code) {
    this.store = store;
    this.code = code;
    GridValues named = store.named(name);
    grid = named;
    cells = grid.cells;
    code.assume(() -> named.equals(store.find(name)));
  }

  public Expr at(PointExpr point) {
    if (!code.takesTurns()) {
      return code.table(grid::read).at(indexOf(point));
    }
    // Capturing the grid itself saves a load in each call.
    GridValues read = grid;
    GridCells.Finder finder = cells.finder();
    return code.call((HostCall.Harmless) values -> read.get(finder.indexAt(values)), places(point));
  }

  public Expr sample(PointExpr point) {
    return code.call(values -> Interpolation.sample(grid, values), checked(point));
  }

  public List<Expr> gradient(PointExpr point) {
    Expr[] coordinates = checked(point);
    if (grid.route != null) {
      int count = coordinates.length;
      Expr[] aimed = Arrays.copyOf(coordinates, count + 1);
      aimed[count] = code.call(values -> route().target(values), coordinates);
      return IntStream.range(0, count)
          .mapToObj(
              axis -> code.call(values -> route().slope(values, (int) values[count], axis), aimed))
          .toList();
    }
    return IntStream.range(0, coordinates.length)
        .mapToObj(axis -> code.call(values -> Interpolation.slope(grid, values, axis), coordinates))
        .toList();
  }

  private Route route() {
    return Objects.requireNonNull(grid.route);
  }

  /** Takes {@link Reduction#SUM} to add, and {@link Reduction#LAST} to set. */
  public void change(Reduction reduction, PointExpr point, Expr value) {
    grid.writable();
    if (!code.takesTurns()) {
      code.reduce(reduction, grid, indexOf(point), value);
      return;
    }
    code.transaction(grid);
    int last = cells.box().dimensions();
    Expr[] arguments = Arrays.copyOf(places(point), last + 1);
    arguments[last] = value;
    GridCells.Finder finder = cells.finder();
    code.call(
        (HostCall.Harmless)
            values -> {
              int index = finder.indexAt(values);
              grid.set(
                  index,
                  reduction == Reduction.SUM ? grid.get(index) + values[last] : values[last]);
              store.noteByHand();
              return 0;
            },
        arguments);
  }

  public PointExpr center(Expr index) {
    Expr[] center = new Expr[cells.box().dimensions()];
    Expr rest = index;
    for (int i = 0; i < center.length; i++) {
      int axis = i;
      Expr higher = rest.div(cells.count(axis)).floor();
      center[axis] =
          origin(axis)
              .add(
                  rest.sub(higher.mul(cells.count(axis)))
                      .add(0.5)
                      .mul(code.uniform(() -> cells.side(axis))));
      rest = higher;
    }
    for (int axis = 1; axis >= 0; axis--) {
      center[axis] = leans(axis) ? center[axis].add(lean(axis, center)) : center[axis];
    }
    return PointExpr.of(center);
  }

  private boolean leans(int axis) {
    boolean leans = cells.box().leans(axis);
    code.assume(() -> leans || !cells.box().leans(axis));
    return leans;
  }

  /** The twin of {@code Box.lean}. */
  private Expr lean(int axis, Expr[] point) {
    Expr up =
        point.length == 3
            ? point[2].sub(origin(2)).div(code.uniform(() -> cells.box().size(2)))
            : code.constant(0);
    Expr alongY = up.mul(code.uniform(() -> cells.box().yz()));
    return axis == 1
        ? alongY
        : point[1]
            .sub(origin(1))
            .sub(alongY)
            .div(code.uniform(() -> cells.box().size(1)))
            .mul(code.uniform(() -> cells.box().xy()))
            .add(up.mul(code.uniform(() -> cells.box().xz())));
  }

  private Expr origin(int axis) {
    return code.uniform(() -> cells.box().origin(axis));
  }

  private Expr[] checked(PointExpr point) {
    return checked(point, "the grid '" + grid.name + "'");
  }

  /** The coordinates of a point, which fails unless it is finite. */
  static Expr[] checked(PointExpr point, String grid) {
    Code code = point.code();
    Condition near =
        point.coordinates().stream()
            .map(x -> x.abs().lt(FURTHEST))
            .reduce(Condition::and)
            .orElseThrow();
    code.when(near.not(), () -> code.fail("a point of " + grid + " is not finite", null));
    return point.coordinates().toArray(Expr[]::new);
  }

  /**
   * How many cells a point is from the lower faces. Along a wrapped axis that is a whole number.
   */
  private Expr[] places(PointExpr point) {
    Expr[] coordinates = checked(point);
    Expr[] places = new Expr[coordinates.length];
    for (int i = coordinates.length - 1; i >= 0; i--) {
      int axis = i;
      int count = cells.count(axis);
      boolean wraps = cells.box().wraps(axis);
      code.assume(() -> cells.box().wraps(axis) == wraps);
      Expr upright =
          leans(axis) ? coordinates[axis].sub(lean(axis, coordinates)) : coordinates[axis];
      places[axis] = upright.sub(origin(axis)).mul(code.uniform(() -> cells.cellsPerLength(axis)));
      if (wraps) {
        Expr whole = places[axis].floor();
        places[axis] = whole.sub(whole.div(count).floor().mul(count));
      }
    }
    return places;
  }

  private Expr indexOf(PointExpr point) {
    Expr[] places = places(point);
    Expr index = code.constant(-0.0);
    for (int axis = places.length - 1; axis >= 0; axis--) {
      Expr whole = cells.box().wraps(axis) ? places[axis] : places[axis].floor();
      Expr last = code.constant(cells.count(axis) - 1);
      index =
          index
              .mul(cells.count(axis))
              .add(whole.gt(0).select(whole.lt(last).select(whole, last), code.constant(0)));
    }
    return index;
  }
}
