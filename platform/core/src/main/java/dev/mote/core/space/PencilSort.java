package dev.mote.core.space;

import dev.mote.core.particles.IndexSort;
import dev.mote.core.particles.IntList;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** One thread's sort of a pencil's sites by x and id: a bucket for each site, then insertion. */
final class PencilSort {
  /** Insertion is quadratic in a bucket, so a pencil with a fuller one is merge sorted instead. */
  private static final int FULLEST_BUCKET = 48;

  private final Grid grid;
  private final IndexSort mergeSort = new IndexSort();
  private final IntBinaryOperator byXThenId = this::compare;
  private int[] starts = {};
  private double[] x = {};
  private double[] ids = {};

  PencilSort(Grid grid) {
    this.grid = grid;
  }

  /** Sorts the pencil's stretch of {@code unsorted} into the grid. */
  void sort(int pencil, int[] unsorted, double[][] anchors, double[] ids) {
    this.x = anchors[0];
    this.ids = ids;
    int from = grid.firstSites[pencil];
    int to = grid.firstSites[pencil + 1];
    if (bucket(pencil, unsorted, from, to) > FULLEST_BUCKET) {
      mergeSort.sort(grid.rows, from, to, byXThenId);
    } else {
      insert(grid.rows, from, to);
    }
    for (int axis = 0; axis < grid.dimensions; axis++) {
      describe(pencil, axis, anchors[axis], from, to);
    }
  }

  /** Returns the size of the fullest bucket. */
  private int bucket(int pencil, int[] unsorted, int from, int to) {
    int size = to - from;
    if (starts.length <= size + 1) {
      starts = new int[IntList.roomy(size)];
    }
    double least = x[unsorted[from]];
    double most = least;
    for (int i = from; i < to; i++) {
      double value = x[unsorted[i]];
      least = value < least ? value : least;
      most = value > most ? value : most;
    }
    double density = (size - 1) / (most - least);
    density = Double.isFinite(density) ? density : 0;
    grid.bucketScales[2 * pencil] = least;
    grid.bucketScales[2 * pencil + 1] = density;
    Arrays.fill(starts, 0, size + 1, 0);
    for (int i = from; i < to; i++) {
      starts[(int) ((x[unsorted[i]] - least) * density) + 1]++;
    }
    int fullest = 0;
    starts[0] = from;
    for (int bucket = 1; bucket <= size; bucket++) {
      fullest = Math.max(fullest, starts[bucket]);
      starts[bucket] += starts[bucket - 1];
    }
    System.arraycopy(starts, 0, grid.buckets, from, size);
    for (int i = from; i < to; i++) {
      grid.rows[starts[(int) ((x[unsorted[i]] - least) * density)]++] = unsorted[i];
    }
    return fullest;
  }

  private void insert(int[] rows, int from, int to) {
    for (int i = from + 1; i < to; i++) {
      int row = rows[i];
      int place = i;
      for (; place > from && before(row, rows[place - 1]); place--) {
        rows[place] = rows[place - 1];
      }
      rows[place] = row;
    }
  }

  private int compare(int a, int b) {
    return before(a, b) ? -1 : 1;
  }

  private boolean before(int a, int b) {
    return x[a] < x[b] || (x[a] == x[b] && ids[a] < ids[b]);
  }

  private void describe(int pencil, int axis, double[] anchor, int from, int to) {
    float[] scaled = grid.coordinates[axis];
    double least = anchor[grid.rows[from]];
    double most = least;
    for (int site = from; site < to; site++) {
      double value = anchor[grid.rows[site]];
      scaled[site] = grid.scaled(axis, value);
      least = value < least ? value : least;
      most = value > most ? value : most;
    }
    if (axis > 0) {
      grid.extents[4 * pencil + 2 * axis - 2] = least;
      grid.extents[4 * pencil + 2 * axis - 1] = most;
    }
  }
}
