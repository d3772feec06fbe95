package dev.mote.core.particles;

import dev.mote.api.Field;
import dev.mote.core.parallel.Workers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.stream.Stream;

/** Finds the few rows whose value lies outside an interval. NaN lies outside every one. */
public final class BoundsScan {
  private final Particles particles;
  private final Workers workers;
  private final IntArrayList[] found;
  private final Workers.Task scan = this::scan;
  private double[] values = {};
  private double least;
  private double most;

  public BoundsScan(Particles particles, Workers workers) {
    this.particles = particles;
    this.workers = workers;
    this.found =
        Stream.generate(IntArrayList::new).limit(workers.threads()).toArray(IntArrayList[]::new);
  }

  /** The rows outside {@code least..most}, in any order. The list holds until the next call. */
  public IntArrayList outside(Field field, double least, double most) {

    IntArrayList all = found[0];
    for (IntArrayList list : found) {
      list.clear();
    }
    double first = particles.get(field, 0);
    if (particles.isConstant(field) && first >= least && first <= most) {
      return all;
    }
    this.values = particles.read(field);
    this.least = least;
    this.most = most;
    workers.rows(particles.count(), scan);
    for (int worker = 1; worker < found.length; worker++) {
      for (int i = 0; i < found[worker].size(); i++) {
        all.add(found[worker].getInt(i));
      }
    }
    return all;
  }

  public IntArrayList notFinite(Field field) {
    return outside(field, -Double.MAX_VALUE, Double.MAX_VALUE);
  }

  /** Of these rows the one with the lowest id, so that an error does not depend on threads. */
  public int first(IntArrayList rows) {
    int first = rows.getInt(0);
    for (int i = 1; i < rows.size(); i++) {
      first = particles.id(rows.getInt(i)) < particles.id(first) ? rows.getInt(i) : first;
    }
    return first;
  }

  private void scan(int worker, int from, int to) {
    int row = from;
    while ((row = next(values, least, most, row, to)) < to) {
      found[worker].add(row++);
    }
  }

  private int next(double[] column, double low, double high, int from, int to) {
    int end = VectorThreshold.end(particles.count(), from, to);
    int first = end > from ? VectorScans.skipInside(column, low, high, from, end) : from;
    if (low == -Double.MAX_VALUE && high == Double.MAX_VALUE) {
      first = skipFinite(column, first, to);
    }
    for (int row = first; row < to; row++) {
      if (!(column[row] >= low && column[row] <= high)) {
        return row;
      }
    }
    return to;
  }

  /** A sum is finite only if its terms are, so one test serves four rows. */
  private static int skipFinite(double[] column, int from, int to) {
    int row = from;
    while (row < to - 3
        && Double.isFinite((column[row] + column[row + 1]) + (column[row + 2] + column[row + 3]))) {
      row += 4;
    }
    return row;
  }
}
