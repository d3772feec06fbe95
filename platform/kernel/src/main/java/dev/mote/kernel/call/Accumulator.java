package dev.mote.kernel.call;

import dev.mote.api.expr.Code;
import dev.mote.api.expr.Reduction;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Combines values by index, with a result that does not depend on their order. A sum is kept
 * exactly in two doubles, and what those cannot hold in an {@link ExactSum}.
 */
public final class Accumulator {
  /** Receives some values that together equal an element. */
  @FunctionalInterface
  public interface Parts {
    void add(int index, double id, double value);
  }

  private static final int STRIDE = 2;

  private final Reduction reduction;
  private final Map<Integer, ExactSum> overflows = new HashMap<>();

  /** By index: the value, and then its rounding error, or for {@code LAST} the id. */
  private double[] elements = {};

  private long[] used = {};
  private int[] indices = {};
  private int size;

  public Accumulator(Reduction reduction) {
    this.reduction = reduction;
  }

  public void add(int index, double id, double value) {
    if (index >= elements.length / STRIDE || (used[index >> 6] & (1L << index)) == 0) {
      start(index, id, value);
      return;
    }
    int at = STRIDE * index;
    switch (reduction) {
      case SUM -> sum(index, value);
      case MIN -> elements[at] = Math.min(elements[at], value);
      case MAX -> elements[at] = Math.max(elements[at], value);
      case LAST -> {
        if (id >= elements[at + 1]) {
          elements[at] = value;
          elements[at + 1] = id;
        }
      }
    }
  }

  private void start(int index, double id, double value) {
    if (index >= elements.length / STRIDE) {
      elements =
          Arrays.copyOf(
              elements, (int) Math.min(Integer.MAX_VALUE - 8, STRIDE * (index + index / 8 + 8L)));
      used = Arrays.copyOf(used, elements.length / STRIDE / 64 + 1);
    }
    if (size == indices.length) {
      indices = Arrays.copyOf(indices, size + size / 2 + 8);
    }
    indices[size++] = index;
    used[index >> 6] |= 1L << index;
    elements[STRIDE * index] = value;
    elements[STRIDE * index + 1] = reduction == Reduction.LAST ? id : 0;
  }

  private void sum(int index, double value) {
    int at = STRIDE * index;
    double high = elements[at] + value;
    double error = roundingError(elements[at], value, high);
    double low = elements[at + 1] + error;
    // The test also fails on an overflow, an infinity or NaN.
    if (roundingError(elements[at + 1], error, low) == 0) {
      elements[at] = high;
      elements[at + 1] = low;
    } else {
      overflows.computeIfAbsent(index, _ -> new ExactSum()).add(value);
    }
  }

  /** Knuth's TwoSum. */
  private static double roundingError(double a, double b, double sum) {
    double fromB = sum - a;
    return (a - (sum - fromB)) + (b - fromB);
  }

  /** The number of indices that have had a value. */
  public int size() {
    return size;
  }

  /** Hands over all that it holds, and is then empty. */
  public void drainTo(Parts parts) {
    for (int i = 0; i < size; i++) {
      int at = STRIDE * indices[i];
      parts.add(indices[i], elements[at + 1], elements[at]);
      if (reduction == Reduction.SUM && elements[at + 1] != 0) {
        parts.add(indices[i], 0, elements[at + 1]);
      }
    }
    if (!overflows.isEmpty()) {
      overflows.forEach((index, sum) -> sum.forEachPart(part -> parts.add(index, 0, part)));
    }
    clear();
  }

  /** Combines each element with a target's own, stores the result there, and is then empty. */
  public void applyTo(Code.Target target) {
    try {
      for (int i = 0; i < size; i++) {
        int index = indices[i];
        if (reduction != Reduction.LAST) {
          add(index, 0, target.get(index));
        }
        target.set(index, valueOf(index));
      }
    } finally {
      clear();
    }
  }

  private double valueOf(int index) {
    double high = elements[STRIDE * index];
    double low = elements[STRIDE * index + 1];
    ExactSum overflow = overflows.isEmpty() ? null : overflows.get(index);
    if (overflow == null) {
      return reduction != Reduction.SUM || low == 0 ? high : high + low;
    }
    overflow.add(high);
    overflow.add(low);
    return overflow.value();
  }

  public void clear() {
    for (int i = 0; i < size; i++) {
      used[indices[i] >> 6] = 0;
    }
    size = 0;
    overflows.clear();
  }
}
