package dev.mote.core.query;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.core.particles.Particles;
import dev.mote.core.state.Growth;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A uniform grid over the particles, for searches among evenly spread ones; it leaves the others to
 * the trees. The entries are sorted by cell, so a search reads a few stretches of memory. An entry
 * that leaves its cell stays where it is in memory and joins a linked list of its new cell, so a
 * move costs a constant time.
 */
final class LinkedCells {
  private static final double IN_A_CELL = 2;

  /** An entry is x, y, z, id and row. The row is negative once the entry has left its stretch. */
  static final int ENTRY = 5;

  static final int ID = 3;
  static final int ROW = 4;

  /**
   * A node is the next and the previous entry. Before a cell's first comes the cell's complement.
   */
  static final int NODE = 2;

  static final int NONE = Integer.MAX_VALUE;

  private final Particles particles;
  private final double[] corner = new double[3];
  private final double[] cellsPerLength = new double[3];

  /** The size of the box along each axis that wraps, and else infinity. */
  final double[] periods = new double[3];

  final int[] counts = {1, 1, 1};
  private final IntArrayList changed = new IntArrayList();
  int[] starts = {};
  int[] heads = {};
  double[] entries = {};
  int[] nodes = {};
  private int[] entryOf = {};
  boolean anyLinked;
  int rows;
  private double side;

  /** What it was built for, or null if it must be built again. */
  private @Nullable Box built;

  /** The same, if no row has changed since. Nothing searches while one does. */
  private final AtomicReference<@Nullable Box> current = new AtomicReference<>();

  LinkedCells(Particles particles) {
    this.particles = particles;
  }

  void rowChanged(int row) {
    current.setPlain(null);
    if (built == null || row >= entryOf.length || changed.size() >= rows) {
      built = null;
    } else if (changed.isEmpty() || changed.topInt() != row) {
      changed.add(row);
    }
  }

  void allChanged() {
    current.setPlain(null);
    built = null;
  }

  /** A radius within which there are usually a few particles. */
  double side(Box box) {
    update(box);
    return side;
  }

  /** Lists those closer than the radius, in any order. Returns false if it gives up. */
  boolean near(Box box, PointProbe probe, double radius, Matches found) {
    update(box);
    found.clear();
    return found.searchOf(this).run(box, probe, radius);
  }

  double place(int axis, double coordinate) {
    return counts[axis] == 1 ? 0 : Math.floor((coordinate - corner[axis]) * cellsPerLength[axis]);
  }

  int clamp(int axis, double place) {
    return Math.max(0, Math.min((int) place, counts[axis] - 1));
  }

  /** The cells lean as the box does. */
  private int cellOf(Box box, double x, double y, double z) {
    return box.isTilted()
        ? cellOf(x - box.lean(0, y, z), y - box.lean(1, y, z), z)
        : cellOf(x, y, z);
  }

  private int cellOf(double x, double y, double z) {
    return (along(2, z) * counts[1] + along(1, y)) * counts[0] + along(0, x);
  }

  /** Clamping makes it needless to round down. */
  private int along(int axis, double coordinate) {
    return counts[axis] == 1 ? 0 : clamp(axis, (coordinate - corner[axis]) * cellsPerLength[axis]);
  }

  @SuppressWarnings("ReferenceEquality") // A box that changes is a new object.
  private void update(Box box) {
    if (current.getAcquire() != box) {
      catchUp(box);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private synchronized void catchUp(Box box) {
    if (built != box) {
      build(box);
    }
    for (int i = 0; i < changed.size(); i++) {
      relink(box, changed.getInt(i));
    }
    changed.clear();
    current.setRelease(box);
  }

  private void build(Box box) {
    rows = particles.count();
    changed.clear();
    fit(box);
    if (entryOf.length < rows + rows / 32) {
      entryOf = new int[Growth.roomy(rows)];
      nodes = new int[Math.multiplyExact(NODE, entryOf.length)];
      entries = new double[Math.multiplyExact(ENTRY, entryOf.length)];
    }
    int cells = counts[0] * counts[1] * counts[2];
    if (heads.length < cells) {
      heads = new int[cells];
      starts = new int[cells + 2];
    }
    Arrays.fill(heads, NONE);
    Arrays.fill(nodes, NONE);
    anyLinked = false;
    // A counting sort, in which entryOf first holds the cells.
    Arrays.fill(starts, 0);
    double[] x = particles.read(Field.X);
    double[] y = particles.read(Field.Y);
    double[] z = box.dimensions() == 3 ? particles.read(Field.Z) : null;
    for (int row = 0; row < rows; row++) {
      entryOf[row] = cellOf(box, x[row], y[row], z == null ? 0 : z[row]);
    }
    for (int row = 0; row < rows; row++) {
      starts[entryOf[row] + 2]++;
    }
    for (int cell = 2; cell <= cells; cell++) {
      starts[cell] += starts[cell - 1];
    }
    for (int row = 0; row < entryOf.length; row++) {
      entryOf[row] = row < rows ? starts[entryOf[row] + 1]++ : row;
    }
    double[] ids = particles.read(Field.ID);
    for (int row = 0; row < rows; row++) {
      put(row, x[row], y[row], z == null ? 0 : z[row], ids[row]);
    }
    built = box;
  }

  /**
   * Halves the cells until they are small enough. Along a wrapped axis they cover the box, and else
   * the particles.
   */
  private void fit(Box box) {
    double[] extent = new double[3];
    Arrays.fill(periods, Double.POSITIVE_INFINITY);
    for (int axis = 0; axis < box.dimensions(); axis++) {
      if (box.wraps(axis)) {
        corner[axis] = box.origin(axis);
        extent[axis] = box.size(axis);
        periods[axis] = box.size(axis);
        continue;
      }
      double[] along = particles.read(Field.position(axis));
      double least = Double.POSITIVE_INFINITY;
      double most = Double.NEGATIVE_INFINITY;
      for (int row = 0; row < rows; row++) {
        least = along[row] < least ? along[row] : least;
        most = along[row] > most ? along[row] : most;
      }
      corner[axis] = least;
      extent[axis] = Math.clamp(most - least, 0, Double.MAX_VALUE);
    }
    Arrays.fill(counts, 1);
    side = 0;
    for (int cells = 2; cells * IN_A_CELL <= rows; cells *= 2) {
      int widest = extent[1] / counts[1] > extent[0] / counts[0] ? 1 : 0;
      widest = extent[2] / counts[2] > extent[widest] / counts[widest] ? 2 : widest;
      side = extent[widest] / counts[widest] / 2;
      counts[widest] *= side > Double.MIN_NORMAL * rows ? 2 : 1;
    }
    if (counts[0] > 1 && counts[1] > 1 && counts[2] > 1) {
      // One long stretch is quicker to read than two short ones.
      counts[0] *= 4;
      counts[1] /= 2;
      counts[2] /= 2;
    }
    Arrays.setAll(cellsPerLength, axis -> counts[axis] / extent[axis]);
  }

  /**
   * Takes a row's entry out of its cell, and puts it in the right one if the row is still in use.
   */
  private void relink(Box box, int row) {
    int entry = entryOf[row];
    int next = nodes[NODE * entry];
    int previous = nodes[NODE * entry + 1];
    if (previous != NONE) {
      if (previous < 0) {
        heads[~previous] = next;
      } else {
        nodes[NODE * previous] = next;
      }
      if (next != NONE) {
        nodes[NODE * next + 1] = previous;
      }
      nodes[NODE * entry + 1] = NONE;
    }
    if (row < particles.count()) {
      double x = particles.get(Field.X, row);
      double y = particles.get(Field.Y, row);
      double z = particles.get(Field.Z, row);
      put(row, x, y, z, particles.get(Field.ID, row));
      int cell = cellOf(box, x, y, z);
      if (starts[cell] <= entry && entry < starts[cell + 1]) {
        return;
      }
      nodes[NODE * entry] = heads[cell];
      nodes[NODE * entry + 1] = ~cell;
      if (heads[cell] != NONE) {
        nodes[NODE * heads[cell] + 1] = entry;
      }
      heads[cell] = entry;
      anyLinked = true;
    }
    entries[ENTRY * entry + ROW] = ~row;
  }

  private void put(int row, double x, double y, double z, double id) {
    int at = ENTRY * entryOf[row];
    entries[at] = x;
    entries[at + 1] = y;
    entries[at + 2] = z;
    entries[at + ID] = id;
    entries[at + ROW] = row;
  }
}
