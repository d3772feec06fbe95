package dev.mote.core.grids;

import dev.mote.api.MoteException;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Reduction;
import dev.mote.core.particles.Buffers;
import dev.mote.core.particles.Rows;
import dev.mote.kernel.call.Output;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of one grid. In a step, the first change keeps the old array, so that a failure can
 * swap it back.
 */
public final class GridValues implements Code.Target, Code.Transaction {
  public final String name;
  public final GridCells cells;

  /** What a stage's sets and adds are emitted as, in the order in which they take effect. */
  public final Output.Reduce sets = new Output.Reduce(Reduction.LAST, this);

  public final Output.Reduce adds = new Output.Reduce(Reduction.SUM, this);

  /** What gives the numbers, if this grid is a route. */
  @Nullable Route route;

  private @Nullable Route routeBeforeStep;

  private final Buffers buffers = new Buffers();
  private double[] values;
  private boolean guarded;
  private double @Nullable [] beforeStep;
  private double @Nullable [] beforeTurns;

  GridValues(String name, GridCells cells) {
    this.name = name;
    this.cells = cells;
    route = null;
    buffers.reset(Rows.capacityFor(cells.count()));
    values = buffers.take();
  }

  GridValues(Route route) {
    this.route = route;
    name = route.name;
    cells = route.cells;
    values = new double[0];
  }

  /** Gives this grid, or refuses if it is a route. */
  public GridValues writable() {
    if (route != null) {
      throw new MoteException(
          "cannot change the grid '"
              + name
              + "', which is a route; copy its values into another grid");
    }
    return this;
  }

  /** It is longer than the cells, and must not be written. */
  public double[] read() {
    return route == null ? values : route.values();
  }

  public double[] write() {
    if (guarded) {
      replace(copy());
    }
    return values;
  }

  private double[] copy() {
    double[] copy = buffers.take();
    System.arraycopy(values, 0, copy, 0, values.length);
    return copy;
  }

  /** Gives arrays for {@link #replace}. */
  public Buffers buffers() {
    return buffers;
  }

  public void replace(double[] next) {
    if (guarded) {
      beforeStep = values;
    } else {
      buffers.give(values);
    }
    guarded = false;
    values = next;
  }

  @Override
  public double get(int index) {
    return read()[index];
  }

  @Override
  public void set(int index, double value) {
    write()[index] = value;
  }

  void beginStep() {
    routeBeforeStep = route;
    guarded = true;
  }

  void endStep(boolean whole) {
    if (beforeStep != null) {
      buffers.give(whole ? beforeStep : values);
      values = whole ? values : beforeStep;
    }
    route = whole ? route : routeBeforeStep;
    routeBeforeStep = null;
    beforeStep = null;
    guarded = false;
  }

  @Override
  public void begin() {
    beforeTurns = copy();
  }

  @Override
  public void commit() {
    buffers.give(Objects.requireNonNull(beforeTurns));
    beforeTurns = null;
  }

  @Override
  public void abort() {
    replace(Objects.requireNonNull(beforeTurns));
    beforeTurns = null;
  }
}
