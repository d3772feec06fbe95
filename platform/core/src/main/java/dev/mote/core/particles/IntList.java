package dev.mote.core.particles;

import java.util.Arrays;

/** A list of ints that keeps its memory when cleared. */
public final class IntList {
  private int[] items = new int[16];
  private int size;

  /** One list for each worker. */
  public static IntList[] array(int length) {
    IntList[] lists = new IntList[length];
    Arrays.setAll(lists, i -> new IntList());
    return lists;
  }

  /** A length with some room to grow, so that a slowly growing scene seldom reallocates. */
  public static int roomy(int needed) {
    return Math.addExact(needed, needed / 16 + 64);
  }

  public void add(int item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, Math.addExact(size, size / 2));
    }
    items[size++] = item;
  }

  public int get(int index) {
    return items[index];
  }

  public void set(int index, int item) {
    items[index] = item;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }
}
