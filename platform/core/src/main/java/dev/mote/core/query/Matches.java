package dev.mote.core.query;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The particles that one search has found. It keeps its memory for the next. */
public final class Matches {
  /** So few are sorted by insertion alone. */
  private static final int FEW = 6;

  /** The most in a bucket for which insertion is still quick. */
  private static final int CROWDED = 24;

  int size;
  double[] distances = new double[16];
  double[] ids = new double[distances.length];
  int[] rows = new int[distances.length];

  /** The places in those, by rank. */
  private int[] order = {};

  private int[] buckets = {};
  private int[] starts = {};

  private @Nullable CellSearch search;

  /** The search that fills it from some cells. */
  CellSearch searchOf(LinkedCells cells) {
    if (search == null || !search.isOf(cells)) {
      search = new CellSearch(cells, this);
    }
    return search;
  }

  void clear() {
    size = 0;
  }

  void add(double distance, double id, int row) {
    reserve(1);
    distances[size] = distance;
    ids[size] = id;
    rows[size++] = row;
  }

  void reserve(int more) {
    if (size + more > rows.length) {
      grow(size + more);
    }
  }

  private void grow(int least) {
    distances = Arrays.copyOf(distances, Math.multiplyExact(least, 2));
    ids = Arrays.copyOf(ids, distances.length);
    rows = Arrays.copyOf(rows, distances.length);
  }

  public int size() {
    return size;
  }

  /** Once they are sorted: the id of the one with a rank. */
  public double id(int rank) {
    return ids[order[rank]];
  }

  public int row(int rank) {
    return rows[order[rank]];
  }

  Found found(int rank) {
    return new Found(distances[order[rank]], (long) id(rank), row(rank));
  }

  /**
   * Ranks them as {@link Found} does. Distances below a radius are spread over buckets first, since
   * comparisons of them cannot be predicted.
   */
  void sort(double radius) {
    if (order.length < size) {
      order = new int[rows.length];
      buckets = new int[rows.length];
      starts = new int[2 * rows.length + 1];
    }
    if (size <= FEW) {
      for (int place = 0; place < size; place++) {
        order[place] = place;
      }
    } else if (spread(radius) > CROWDED) {
      IntArrays.quickSort(order, 0, size, (a, b) -> precedes(a, b) ? -1 : a == b ? 0 : 1);
    }
    for (int rank = 1; rank < size; rank++) {
      int place = order[rank];
      int to = rank;
      for (; to > 0 && precedes(place, order[to - 1]); to--) {
        order[to] = order[to - 1];
      }
      order[to] = place;
    }
  }

  private boolean precedes(int a, int b) {
    return distances[a] <= distances[b] && (distances[a] < distances[b] || ids[a] < ids[b]);
  }

  /** A counting sort. Returns the size of the fullest bucket. */
  private int spread(double radius) {
    int count = 2 * size;
    double scale = count / radius;
    Arrays.fill(starts, 0, count + 1, 0);
    for (int place = 0; place < size; place++) {
      buckets[place] = Math.min((int) (distances[place] * scale), count);
      starts[buckets[place]]++;
    }
    int fullest = 0;
    for (int bucket = 0, start = 0; bucket <= count; bucket++) {
      int held = starts[bucket];
      starts[bucket] = start;
      start += held;
      fullest = Math.max(fullest, held);
    }
    for (int place = 0; place < size; place++) {
      order[starts[buckets[place]]++] = place;
    }
    return fullest;
  }
}
