package dev.mote.core.grids;

import dev.mote.api.Box;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.core.state.WorldSettings;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * How a grid divides the box. The cells lean as the box does. A cell's index has x running fastest.
 * {@link GridFormulas} does the same arithmetic in kernels.
 */
public final class GridCells {
  public static final int MOST = 1 << 28;

  /** A box of n cells holds n, though rounding may leave it a hair longer. */
  private static final double ROUNDING = 1e-12;

  /** The values, their copy for a rollback, and the two numbers of an accumulator. */
  static final int BYTES_FOR_A_CELL = 32;

  private final WorldSettings settings;
  private final int[] counts = {1, 1, 1};

  private GridCells(WorldSettings settings, double[] shape, int bytesForACell) {
    this.settings = settings;
    double count = Arrays.stream(shape).reduce(1, (a, b) -> a * b);
    long fit = Math.min(MOST, Runtime.getRuntime().maxMemory() / bytesForACell);
    if (count > (double) fit) {
      throw new MoteException(
          "a grid of "
              + Require.text(count)
              + " cells is too large: at most "
              + fit
              + " fit"
              + (fit < MOST ? " in memory" : "")
              + "; use a larger cell");
    }
    for (int axis = 0; axis < shape.length; axis++) {
      counts[axis] = (int) shape[axis];
    }
  }

  /** With cells no longer than a side. */
  static GridCells ofSide(WorldSettings settings, double side, int bytesForACell) {
    Require.positive("cell", side);
    Box box = settings.options().box();
    return new GridCells(
        settings,
        IntStream.range(0, box.dimensions())
            .mapToDouble(axis -> Math.max(1, Math.ceil(box.size(axis) / side * (1 - ROUNDING))))
            .toArray(),
        bytesForACell);
  }

  static GridCells ofShape(WorldSettings settings, long[] shape, int bytesForACell) {
    return new GridCells(settings, Arrays.stream(shape).asDoubleStream().toArray(), bytesForACell);
  }

  public Box box() {
    return settings.options().box();
  }

  /** The cells along an axis, which is 1 along z in 2D. */
  public int count(int axis) {
    return counts[axis];
  }

  public int count() {
    return counts[0] * counts[1] * counts[2];
  }

  public int[] shape() {
    return Arrays.copyOf(counts, box().dimensions());
  }

  double cellsPerLength(int axis) {
    return counts[axis] / box().size(axis);
  }

  double side(int axis) {
    return box().size(axis) / counts[axis];
  }

  /** How many cells the point with which an array begins is from the lower face. */
  double place(int axis, double[] point) {
    Box box = box();
    double lean = box.lean(axis, point[1], point[box.dimensions() - 1]);
    return (point[axis] - lean - box.origin(axis)) * cellsPerLength(axis);
  }

  /** Moves a point from where it would be if the box were upright. */
  double[] leaning(double[] point) {
    Box box = box();
    for (int axis = 1; axis >= 0; axis--) {
      if (box.leans(axis)) {
        point[axis] += box.lean(axis, point[1], point[box.dimensions() - 1]);
      }
    }
    return point;
  }

  /**
   * Brings a whole number of cells into the grid: round a wrapped axis, and else to the nearest.
   */
  int inside(int axis, double whole) {
    if (whole >= 0 && whole < counts[axis]) {
      return (int) whole;
    }
    double wrapped =
        box().wraps(axis) ? whole - counts[axis] * Math.floor(whole / counts[axis]) : whole;
    return Math.max(0, Math.min((int) wrapped, counts[axis] - 1));
  }

  /** The cell that holds the point with which an array begins. */
  public int indexOf(double[] point) {
    int index = 0;
    for (int axis = box().dimensions() - 1; axis >= 0; axis--) {
      index = index * counts[axis] + inside(axis, Math.floor(place(axis, point)));
    }
    return index;
  }

  /**
   * Finds the cell nearest to the numbers of cells from the lower faces with which an array begins.
   * Each count is a field of its own, since a turn may look up many cells.
   */
  record Finder(int columns, int rows, int layers) {
    int indexAt(double[] places) {
      int layer = layers == 1 ? 0 : nearest(places[2], layers);
      return (layer * rows + nearest(places[1], rows)) * columns + nearest(places[0], columns);
    }
  }

  Finder finder() {
    return new Finder(counts[0], counts[1], counts[2]);
  }

  private static int nearest(double place, int count) {
    int whole = (int) place;
    return Integer.compareUnsigned(whole, count) < 0 ? whole : whole < 0 ? 0 : count - 1;
  }

  public double[] center(int index) {
    double[] center = new double[box().dimensions()];
    for (int axis = 0, rest = Objects.checkIndex(index, count());
        axis < center.length;
        rest /= counts[axis++]) {
      center[axis] = box().origin(axis) + (rest % counts[axis] + 0.5) * side(axis);
    }
    return leaning(center);
  }
}
