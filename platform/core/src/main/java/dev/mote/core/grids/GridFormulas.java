package dev.mote.core.grids;

import dev.mote.api.expr.Code;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.PointExpr;
import dev.mote.api.expr.Reduction;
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
    Expr index = indexOf(point);
    return code.takesTurns()
        ? code.call(values -> grid.get((int) values[0]), index)
        : code.table(grid::read).at(index);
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
    code.call(
        values -> {
          int index = (int) values[0];
          grid.set(index, reduction == Reduction.SUM ? grid.get(index) + values[1] : values[1]);
          store.noteByHand();
          return 0;
        },
        indexOf(point),
        value);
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
    Condition near =
        point.coordinates().stream()
            .map(x -> x.abs().lt(FURTHEST))
            .reduce(Condition::and)
            .orElseThrow();
    code.when(
        near.not(), () -> code.fail("a point of the grid '" + grid.name + "' is not finite", null));
    return point.coordinates().toArray(Expr[]::new);
  }

  private Expr indexOf(PointExpr point) {
    Expr[] coordinates = checked(point);
    Expr index = code.constant(-0.0);
    for (int i = coordinates.length - 1; i >= 0; i--) {
      int axis = i;
      int count = cells.count(axis);
      boolean wraps = cells.box().wraps(axis);
      code.assume(() -> cells.box().wraps(axis) == wraps);
      Expr upright =
          leans(axis) ? coordinates[axis].sub(lean(axis, coordinates)) : coordinates[axis];
      Expr whole =
          upright.sub(origin(axis)).mul(code.uniform(() -> cells.cellsPerLength(axis))).floor();
      whole = wraps ? whole.sub(whole.div(count).floor().mul(count)) : whole;
      Expr last = code.constant(count - 1);
      index =
          index
              .mul(count)
              .add(whole.gt(0).select(whole.lt(last).select(whole, last), code.constant(0)));
    }
    return index;
  }
}
