package dev.mote.core.query;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.core.particles.Particles;
import dev.mote.core.state.Growth;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A uniform grid over the particles, with a linked list for each cell, so that a particle that
 * moves costs a constant time. It serves searches among evenly spread particles, and leaves the
 * others to the trees.
 */
final class LinkedCells {
  private static final double IN_A_CELL = 2;

  /**
   * It gives up once it has looked at this many cells and particles, if few of those were found.
   */
  private static final int PATIENCE = 1024;

  private static final int MOST_FOR_EACH_FOUND = 16;

  /** An entry is x, y, z and id. */
  private static final int ENTRY = 4;

  /**
   * A node is the next and the previous entry, and the row. Before a cell's first comes the
   * complement of the cell.
   */
  private static final int NODE = 3;

  private static final int NONE = Integer.MAX_VALUE;

  private final Particles particles;
  private final double[] corner = new double[3];
  private final double[] cellsPerLength = new double[3];
  private final int[] counts = {1, 1, 1};
  private final IntArrayList changed = new IntArrayList();
  private int[] heads = {};
  private double[] entries = {};
  private int[] nodes = {};

  /** By row. Entries start in the order of the cells, so that near ones share cache lines. */
  private int[] entryOf = {};

  private int rows;
  private double side;

  /** What it was built for, or null if it must be built again. */
  private @Nullable Box built;

  private volatile @Nullable Box current;

  LinkedCells(Particles particles) {
    this.particles = particles;
  }

  void rowChanged(int row) {
    current = null;
    if (built != null && row < entryOf.length && changed.size() < rows) {
      changed.add(row);
    } else {
      built = null;
    }
  }

  void allChanged() {
    current = null;
    built = null;
  }

  /** A radius within which there are usually a few particles. */
  double side(Box box) {
    update(box);
    return side;
  }

  /** Those closer than the radius, in any order; or null if it gives up. */
  @Nullable List<Found> near(Box box, PointProbe probe, double radius) {
    update(box);
    double reach = probe.generous(radius);
    int[] first = new int[3];
    int[] spans = {1, 1, 1};
    for (int axis = 0; axis < box.dimensions(); axis++) {
      double low = place(axis, probe.inside(axis) - reach);
      double high = place(axis, probe.inside(axis) + reach);
      first[axis] = box.wraps(axis) ? Math.floorMod((long) low, counts[axis]) : clamp(axis, low);
      spans[axis] =
          box.wraps(axis)
              ? (int) Math.min(high - low + 1, counts[axis])
              : clamp(axis, high) - first[axis] + 1;
    }
    List<Found> found = new ArrayList<>();
    int seen = 0;
    for (int z = 0; z < spans[2]; z++) {
      for (int y = 0; y < spans[1]; y++) {
        // The counts are powers of two.
        int line =
            (((first[2] + z) & (counts[2] - 1)) * counts[1] + ((first[1] + y) & (counts[1] - 1)))
                * counts[0];
        for (int x = 0; x < spans[0]; x++, seen++) {
          for (int entry = heads[line + ((first[0] + x) & (counts[0] - 1))];
              entry != NONE;
              entry = nodes[NODE * entry]) {
            double distance = probe.distance(entries, ENTRY * entry);
            if (distance < radius) {
              found.add(
                  new Found(distance, (long) entries[ENTRY * entry + 3], nodes[NODE * entry + 2]));
            }
            if (++seen > PATIENCE + (long) MOST_FOR_EACH_FOUND * found.size()) {
              return null;
            }
          }
        }
      }
    }
    return found;
  }

  private double place(int axis, double coordinate) {
    return counts[axis] == 1 ? 0 : Math.floor((coordinate - corner[axis]) * cellsPerLength[axis]);
  }

  private int clamp(int axis, double place) {
    return Math.max(0, Math.min((int) place, counts[axis] - 1));
  }

  private int cellOf(int row) {
    int cell = 0;
    for (int axis = 2; axis >= 0; axis--) {
      cell =
          cell * counts[axis] + clamp(axis, place(axis, particles.get(Field.position(axis), row)));
    }
    return cell;
  }

  @SuppressWarnings("ReferenceEquality") // A box that changes is a new object.
  private void update(Box box) {
    if (current == box) {
      return;
    }
    synchronized (this) {
      if (built != box) {
        build(box);
      }
      for (int i = 0; i < changed.size(); i++) {
        relink(changed.getInt(i));
      }
      changed.clear();
      current = box;
    }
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
    heads = heads.length > cells ? heads : new int[cells + 1];
    Arrays.fill(heads, 0);
    for (int row = 0; row < rows; row++) {
      heads[cellOf(row) + 1]++;
    }
    for (int cell = 1; cell < cells; cell++) {
      heads[cell] += heads[cell - 1];
    }
    for (int row = 0; row < entryOf.length; row++) {
      entryOf[row] = row < rows ? heads[cellOf(row)]++ : row;
      nodes[NODE * entryOf[row] + 1] = NONE;
    }
    Arrays.fill(heads, NONE);
    for (int row = 0; row < rows; row++) {
      relink(row);
    }
    built = box;
  }

  /**
   * Halves the cells until they are small enough. Along a wrapped axis they cover the box, and else
   * the particles.
   */
  private void fit(Box box) {
    double[] extent = new double[3];
    for (int axis = 0; axis < box.dimensions(); axis++) {
      DoubleSummaryStatistics along =
          Arrays.stream(particles.read(Field.position(axis)), 0, box.wraps(axis) ? 0 : rows)
              .summaryStatistics();
      corner[axis] = box.wraps(axis) ? box.origin(axis) : along.getMin();
      extent[axis] =
          box.wraps(axis)
              ? box.size(axis)
              : Math.clamp(along.getMax() - along.getMin(), 0, Double.MAX_VALUE);
    }
    Arrays.fill(counts, 1);
    side = 0;
    for (int cells = 2; cells * IN_A_CELL <= rows; cells *= 2) {
      int widest = extent[1] / counts[1] > extent[0] / counts[0] ? 1 : 0;
      widest = extent[2] / counts[2] > extent[widest] / counts[widest] ? 2 : widest;
      side = extent[widest] / counts[widest] / 2;
      counts[widest] *= side > Double.MIN_NORMAL * rows ? 2 : 1;
    }
    Arrays.setAll(cellsPerLength, axis -> counts[axis] / extent[axis]);
  }

  /**
   * Takes a row's entry out of its list, and puts it in the right one if the row is still in use.
   */
  private void relink(int row) {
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
      int cell = cellOf(row);
      nodes[NODE * entry] = heads[cell];
      nodes[NODE * entry + 1] = ~cell;
      nodes[NODE * entry + 2] = row;
      if (heads[cell] != NONE) {
        nodes[NODE * heads[cell] + 1] = entry;
      }
      heads[cell] = entry;
      for (int part = 0; part < ENTRY; part++) {
        entries[ENTRY * entry + part] =
            particles.get(part < 3 ? Field.position(part) : Field.ID, row);
      }
    }
  }
}
