package dev.mote.core.query;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/**
 * Sets of numbers that threads may join at the same time. The root of a set is its least member, so
 * the result does not depend on the order of the joins.
 */
public final class DisjointSets {
  private final AtomicIntegerArray parents;

  public DisjointSets(int members) {
    parents = new AtomicIntegerArray(IntStream.range(0, members).toArray());
  }

  public int rootOf(int member) {
    int at = member;
    for (int parent = parents.get(at); parent != at; parent = parents.get(at)) {
      // This halves the path. Only roots are ever joined, so any ancestor is a safe parent.
      int above = parents.get(parent);
      if (above != parent) {
        parents.lazySet(at, above);
      }
      at = above;
    }
    return at;
  }

  public void join(int first, int second) {
    int a;
    int b;
    do {
      a = rootOf(first);
      b = rootOf(second);
    } while (a != b && !parents.compareAndSet(Math.max(a, b), Math.max(a, b), Math.min(a, b)));
  }
}
