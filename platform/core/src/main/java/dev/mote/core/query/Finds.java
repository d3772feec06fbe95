package dev.mote.core.query;

import dev.mote.core.particles.IndexSort;
import java.util.Arrays;

/** What a search found, to be ranked by distance and then by id, with no object for each. */
public final class Finds {
  /** Up to this many, insertion is quicker than merging. */
  private static final int FEW = 32;

  private double[] distances = new double[FEW];
  private long[] ids = new long[FEW];
  private int[] rows = new int[FEW];
  private int[] order = new int[FEW];
  private int size;

  public int size() {
    return size;
  }

  public long id(int rank) {
    return ids[order[rank]];
  }

  public double distance(int rank) {
    return distances[order[rank]];
  }

  public int row(int rank) {
    return rows[order[rank]];
  }

  void clear() {
    size = 0;
  }

  void add(double distance, long id, int row) {
    if (size == order.length) {
      distances = Arrays.copyOf(distances, 2 * size);
      ids = Arrays.copyOf(ids, 2 * size);
      rows = Arrays.copyOf(rows, 2 * size);
      order = Arrays.copyOf(order, 2 * size);
    }
    distances[size] = distance;
    ids[size] = id;
    rows[size] = row;
    order[size] = size;
    size++;
  }

  void sort() {
    if (size > FEW) {
      new IndexSort().sort(order, 0, size, (a, b) -> before(a, b) ? -1 : 1);
      return;
    }
    for (int find = 1; find < size; find++) {
      int place = find;
      for (; place > 0 && before(find, order[place - 1]); place--) {
        order[place] = order[place - 1];
      }
      order[place] = find;
    }
  }

  private boolean before(int a, int b) {
    return distances[a] < distances[b] || (distances[a] == distances[b] && ids[a] < ids[b]);
  }
}
