package dev.mote.core.neighbours.grid;

import dev.mote.core.state.Growth;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;

/** One thread's sort of a pencil's sites by x and id: a bucket for each site, then insertion. */
final class PencilSort {
  /** Insertion is quadratic in a bucket, so a pencil with a fuller one takes a general sort. */
  private static final int FULLEST_BUCKET = 48;

  private final PencilGrid grid;

  private final IntComparator byXThenId = this::compare;
  private int[] starts = {};

  /** For the pencil's sites as they came: their x, their bucket and their place in it. */
  private double[] unsortedX = {};

  private int[] bucketOf = {};
  private int[] placeOf = {};

  private double[] sortedX = {};
  private double[] x = {};
  private double[] ids = {};

  PencilSort(PencilGrid grid) {
    this.grid = grid;
  }

  /** Sorts the pencil's stretch of {@code unsorted} into the grid. */
  void sort(int pencil, int[] unsorted, double[][] anchors, double[] ids) {
    this.x = anchors[0];
    this.ids = ids;
    int from = grid.firstSites[pencil];
    int to = grid.firstSites[pencil + 1];
    int size = to - from;
    if (starts.length <= size + 1) {
      starts = new int[Growth.roomy(size + size / 8)];
      bucketOf = new int[starts.length];
      placeOf = new int[starts.length];
      unsortedX = new double[starts.length];
      sortedX = new double[starts.length];
    }
    scaleBuckets(pencil, unsorted, from, size);
    int fullest = countBuckets(pencil, from, size);
    scatter(unsorted, from, size);
    if (fullest > FULLEST_BUCKET) {
      IntArrays.quickSort(grid.rows, from, to, byXThenId);
      for (int i = 0; i < size; i++) {
        sortedX[i] = x[grid.rows[from + i]];
      }
    } else {
      insert(from, size);
    }
    grid.scale(0, sortedX, 0, grid.coordinates[0], from, size);
    for (int axis = 1; axis < grid.dimensions; axis++) {
      describe(pencil, axis, anchors[axis], from, to);
    }
  }

  private void scaleBuckets(int pencil, int[] unsorted, int from, int size) {
    double least = x[unsorted[from]];
    for (int i = 0; i < size; i++) {
      double value = x[unsorted[from + i]];
      unsortedX[i] = value;
      least = value < least ? value : least;
    }
    // The sites are nearly in order, so going backwards makes this branch predictable too.
    double most = least;
    for (int i = size - 1; i >= 0; i--) {
      most = unsortedX[i] > most ? unsortedX[i] : most;
    }
    double density = (size - 1) / (most - least);
    grid.bucketScales[2 * pencil] = least;
    grid.bucketScales[2 * pencil + 1] = Double.isFinite(density) ? density : 0;
  }

  /** Returns the size of the fullest bucket. */
  private int countBuckets(int pencil, int from, int size) {
    double least = grid.bucketScales[2 * pencil];
    double density = grid.bucketScales[2 * pencil + 1];
    int[] counts = starts;
    Arrays.fill(counts, 0, size, 0);
    for (int i = 0; i < size; i++) {
      bucketOf[i] = (int) ((unsortedX[i] - least) * density);
    }
    for (int i = 0; i < size; i++) {
      placeOf[i] = counts[bucketOf[i]]++;
    }
    int fullest = 0;
    for (int bucket = 0, next = from; bucket < size; bucket++) {
      int count = counts[bucket];
      fullest = Math.max(fullest, count);
      counts[bucket] = next;
      next += count;
    }
    System.arraycopy(counts, 0, grid.buckets, from, size);
    return fullest;
  }

  private void scatter(int[] unsorted, int from, int size) {
    int[] rows = grid.rows;
    for (int i = 0; i < size; i++) {
      int site = starts[bucketOf[i]] + placeOf[i];
      rows[site] = unsorted[from + i];
      sortedX[site - from] = unsortedX[i];
    }
  }

  private void insert(int from, int size) {
    int[] rows = grid.rows;
    double[] keys = sortedX;
    for (int i = 1; i < size; i++) {
      double key = keys[i];
      if (key > keys[i - 1]) {
        continue;
      }
      int row = rows[from + i];
      int place = i;
      while (place > 0
          && (key < keys[place - 1]
              || (key == keys[place - 1] && ids[row] < ids[rows[from + place - 1]]))) {
        keys[place] = keys[place - 1];
        rows[from + place] = rows[from + place - 1];
        place--;
      }
      keys[place] = key;
      rows[from + place] = row;
    }
  }

  private int compare(int a, int b) {
    return x[a] != x[b] ? (x[a] < x[b] ? -1 : 1) : Double.compare(ids[a], ids[b]);
  }

  private void describe(int pencil, int axis, double[] anchor, int from, int to) {
    double[] values = unsortedX;
    double least = anchor[grid.rows[from]];
    double most = least;
    for (int site = from; site < to; site++) {
      double value = anchor[grid.rows[site]];
      values[site - from] = value;
      least = value < least ? value : least;
      most = value > most ? value : most;
    }
    grid.scale(axis, values, 0, grid.coordinates[axis], from, to - from);
    grid.extents[4 * pencil + 2 * axis - 2] = least;
    grid.extents[4 * pencil + 2 * axis - 1] = most;
  }
}
