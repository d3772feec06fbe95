package dev.mote.core.particles;

import java.util.function.IntBinaryOperator;

/** A stable merge sort of ints by a comparator, which the JDK has only for objects. */
public final class IndexSort {
  private int[] spare = {};

  public void sort(int[] items, int from, int to, IntBinaryOperator comparator) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    sort(items, from, middle, comparator);
    sort(items, middle, to, comparator);
    if (comparator.applyAsInt(items[middle - 1], items[middle]) <= 0) {
      return;
    }
    int length = middle - from;
    if (spare.length < length) {
      spare = new int[IntList.roomy(length)];
    }
    System.arraycopy(items, from, spare, 0, length);
    for (int left = 0, right = middle, at = from; left < length; at++) {
      boolean rightFirst = right < to && comparator.applyAsInt(items[right], spare[left]) < 0;
      items[at] = rightFirst ? items[right++] : spare[left++];
    }
  }
}
