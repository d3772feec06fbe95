package dev.mote.gas;

import java.util.Arrays;

/**
 * A grid whose cells are at least a diameter wide, so that spheres which touch are in neighbouring
 * cells. They lean as the box does. A sphere changes cell as it flies, which makes the search
 * follow it at any speed.
 *
 * <p>On a wrapped axis cell numbers run on beyond the box, like positions. On any other the grid
 * covers the spheres, and its outermost cells have no outer face.
 */
final class SphereCellList {
  /** Gets a sphere, and the whole box lengths to add to its position. The array is reused. */
  @FunctionalInterface
  interface Visitor {
    void visit(int j, double[] shift);
  }

  private static final int NONE = -1;
  private static final double MOST_CELLS_A_SPHERE = 3;

  private final SphereState spheres;
  private final int[] counts = {1, 1, 1};
  private final boolean[] wraps = new boolean[3];
  private final double[] low = new double[3];
  private final double[] extent = new double[3];
  private final double[] shift = new double[3];

  /** By axis and sphere: its cell within the box, and how many times it has gone round. */
  private final int[][] cell;

  private final double[][] laps;
  private final int[] first;
  private final int[] next;

  SphereCellList(SphereState spheres) {
    this.spheres = spheres;
    for (int axis = 0; axis < spheres.dimensions; axis++) {
      cover(axis);
    }
    divide();
    cell = new int[3][spheres.count];
    laps = new double[spheres.dimensions][spheres.count];
    first = new int[counts[0] * counts[1] * counts[2]];
    next = new int[spheres.count];
    Arrays.fill(first, NONE);
    for (int i = 0; i < spheres.count; i++) {
      for (int axis = 0; axis < spheres.dimensions; axis++) {
        double share = (spheres.upright(axis, i) - low[axis]) / extent[axis];
        cell[axis][i] = Math.clamp((long) (share * counts[axis]), 0, counts[axis] - 1);
      }
      enter(i);
    }
  }

  private void cover(int axis) {
    wraps[axis] = spheres.box.wraps(axis);
    if (wraps[axis]) {
      low[axis] = spheres.box.origin(axis);
      extent[axis] = spheres.box.size(axis);
    } else if (spheres.count > 0) {
      double least = Double.POSITIVE_INFINITY;
      double most = Double.NEGATIVE_INFINITY;
      for (int i = 0; i < spheres.count; i++) {
        least = Math.min(least, spheres.x[axis][i]);
        most = Math.max(most, spheres.x[axis][i]);
      }
      low[axis] = least;
      extent[axis] = Math.min(most - least, Double.MAX_VALUE);
    }
  }

  private void divide() {
    double most = Math.min(MOST_CELLS_A_SPHERE * spheres.count + 1, 1 << 30);
    double width = Double.MIN_NORMAL;
    for (int i = 0; i < spheres.count; i++) {
      width = Math.max(width, 2 * spheres.radius[i]);
    }
    for (double length : extent) {
      width = Math.max(width, length / most);
    }
    do {
      for (int axis = 0; axis < spheres.dimensions; axis++) {
        double across = wraps[axis] ? spheres.box.width(axis) : extent[axis];
        counts[axis] = Math.max(1, (int) (across / width));
      }
      width *= 1.1;
    } while ((double) counts[0] * counts[1] * counts[2] > most);
  }

  /** When a sphere leaves its cell along an axis, or infinity. */
  double exit(int axis, int i, double now) {
    double v = spheres.uprightSpeed(axis, i);
    int face = cell[axis][i] + (v > 0 ? 1 : 0);
    if (v == 0 || (!wraps[axis] && (face == 0 || face == counts[axis]))) {
      return Double.POSITIVE_INFINITY;
    }
    double coordinate = low[axis] + extent[axis] * (laps[axis][i] + (double) face / counts[axis]);
    return spheres.arrival(axis, i, coordinate, now);
  }

  /** Moves a sphere to the next cell on its way. */
  void cross(int axis, int i) {
    leave(i);
    int beyond = cell[axis][i] + (spheres.uprightSpeed(axis, i) > 0 ? 1 : -1);
    int lap = lap(axis, beyond);
    cell[axis][i] = beyond - lap * counts[axis];
    laps[axis][i] += lap;
    enter(i);
  }

  /** Visits the others in and around a sphere's cell; in a narrow box, several images of each. */
  void around(int i, Visitor visitor) {
    for (int z = from(2, i), lastZ = to(2, i); z <= lastZ; z++) {
      for (int y = from(1, i), lastY = to(1, i); y <= lastY; y++) {
        int pencil = index(0, inside(1, y), inside(2, z));
        for (int x = from(0, i), lastX = to(0, i); x <= lastX; x++) {
          for (int j = first[pencil + inside(0, x)]; j != NONE; j = next[j]) {
            if (j != i) {
              setShift(lapsApart(0, x, i, j), lapsApart(1, y, i, j), lapsApart(2, z, i, j));
              visitor.visit(j, shift);
            }
          }
        }
      }
    }
  }

  private double lapsApart(int axis, int number, int i, int j) {
    return wraps[axis] ? lap(axis, number) + laps[axis][i] - laps[axis][j] : 0;
  }

  private void setShift(double timesX, double timesY, double timesZ) {
    for (int axis = 0; axis < spheres.dimensions; axis++) {
      shift[axis] = spheres.box.translation(axis, timesX, timesY, timesZ);
    }
  }

  private int from(int axis, int i) {
    return Math.max(cell[axis][i] - 1, wraps[axis] ? -1 : 0);
  }

  private int to(int axis, int i) {
    return Math.min(cell[axis][i] + 1, wraps[axis] ? counts[axis] : counts[axis] - 1);
  }

  private int lap(int axis, int number) {
    return number < 0 ? -1 : number < counts[axis] ? 0 : 1;
  }

  private int inside(int axis, int number) {
    return number - lap(axis, number) * counts[axis];
  }

  private int index(int x, int y, int z) {
    return (z * counts[1] + y) * counts[0] + x;
  }

  private int home(int i) {
    return index(cell[0][i], cell[1][i], cell[2][i]);
  }

  private void enter(int i) {
    next[i] = first[home(i)];
    first[home(i)] = i;
  }

  private void leave(int i) {
    int before = first[home(i)];
    if (before == i) {
      first[home(i)] = next[i];
      return;
    }
    while (next[before] != i) {
      before = next[before];
    }
    next[before] = next[i];
  }
}
