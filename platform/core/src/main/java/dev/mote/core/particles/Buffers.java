package dev.mote.core.particles;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The spare arrays of a set of columns, and the read-only ones that constant columns share. */
public final class Buffers {
  private static final int MOST_CONSTANTS = 8;
  private static final int STEPS_KEPT_UNUSED = 100;

  private static final class Constant {
    final double[] values;
    long lastUsed;

    Constant(double[] values) {
      this.values = values;
    }
  }

  private final ArrayDeque<double[]> spare = new ArrayDeque<>();
  private final List<Constant> constants = new ArrayList<>();
  private long steps;
  private int capacity;

  /** No array in use is shorter than this. */
  public int capacity() {
    return capacity;
  }

  /** Sets the length of new arrays, and lets go of those kept. */
  public void reset(int capacity) {
    this.capacity = capacity;
    spare.clear();
    constants.clear();
  }

  /** An array with any contents: the one used last, which is likeliest to be in a cache. */
  public synchronized double[] take() {
    return spare.isEmpty() ? new double[capacity] : spare.pop();
  }

  public synchronized void give(double[] buffer) {
    if (buffer.length == capacity) {
      spare.push(buffer);
    }
  }

  /** Lets go of the constants that were needed only to set up or to measure. */
  synchronized void endStep() {
    steps++;
    for (int i = constants.size() - 1; i >= 0; i--) {
      if (steps - constants.get(i).lastUsed > STEPS_KEPT_UNUSED) {
        constants.remove(i);
      }
    }
  }

  synchronized double[] filledWith(double value) {
    Constant constant = constantOf(value);
    constant.lastUsed = steps;
    return constant.values;
  }

  private Constant constantOf(double value) {
    for (int i = 0; i < constants.size(); i++) {
      if (Double.compare(constants.get(i).values[0], value) == 0) {
        return constants.get(i);
      }
    }
    double[] filled = new double[capacity];
    Arrays.fill(filled, value);
    if (constants.size() == MOST_CONSTANTS) {
      constants.removeLast();
    }
    constants.add(new Constant(filled));
    return constants.getLast();
  }
}
