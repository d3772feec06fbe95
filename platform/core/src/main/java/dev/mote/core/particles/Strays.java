package dev.mote.core.particles;

import dev.mote.api.Field;
import dev.mote.core.parallel.Workers;

/** Finds the few rows whose value lies outside an interval. NaN lies outside every one. */
public final class Strays {
  private final Particles particles;
  private final Workers workers;
  private final IntList[] found;
  private final Workers.Task scan = this::scan;
  private double[] values = {};
  private double least;
  private double most;

  public Strays(Particles particles, Workers workers) {
    this.particles = particles;
    this.workers = workers;
    this.found = IntList.array(workers.threads());
  }

  /** The rows outside {@code least..most}, in any order. The list holds until the next call. */
  public IntList outside(Field field, double least, double most) {
    IntList all = found[0];
    for (IntList list : found) {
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
        all.add(found[worker].get(i));
      }
    }
    return all;
  }

  public IntList notFinite(Field field) {
    return outside(field, -Double.MAX_VALUE, Double.MAX_VALUE);
  }

  /** Of these rows the one with the lowest id, so that an error does not depend on threads. */
  public int first(IntList rows) {
    int first = rows.get(0);
    for (int i = 1; i < rows.size(); i++) {
      first = particles.id(rows.get(i)) < particles.id(first) ? rows.get(i) : first;
    }
    return first;
  }

  private void scan(int worker, int from, int to) {
    for (int row = next(from, to); row < to; row = next(row + 1, to)) {
      found[worker].add(row);
    }
  }

  private int next(int from, int to) {
    double[] column = values;
    double low = least;
    double high = most;
    int end = WholeVectors.end(particles.count(), from, to);
    int first = end > from ? VectorScans.skipInside(column, low, high, from, end) : from;
    for (int row = first; row < to; row++) {
      if (!(column[row] >= low && column[row] <= high)) {
        return row;
      }
    }
    return to;
  }
}
