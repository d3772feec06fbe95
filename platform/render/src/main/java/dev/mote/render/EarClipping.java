package dev.mote.render;

import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Cuts a polygon into triangles by removing ears: corners whose triangle holds no other corner. The
 * polygon may be concave, run either way round, and touch itself.
 */
public final class EarClipping {
  private final double[] x;
  private final double[] y;
  private final int[] previous;
  private final int[] next;

  /** 1 if the polygon runs anticlockwise, and otherwise -1. */
  private final double sense;

  /** Only a corner that is not convex can lie in an ear. These are sorted by x. */
  private final int[] concave;

  private EarClipping(double[] x, double[] y) {
    this.x = x;
    this.y = y;
    int count = x.length;
    previous = IntStream.range(0, count).map(i -> (i + count - 1) % count).toArray();
    next = IntStream.range(0, count).map(i -> (i + 1) % count).toArray();
    sense = IntStream.range(0, count).mapToDouble(i -> cross(0, i, next[i])).sum() < 0 ? -1 : 1;
    concave =
        IntStream.range(0, count)
            .filter(i -> turn(previous[i], i, next[i]) <= 0)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> x[i]))
            .mapToInt(Integer::intValue)
            .toArray();
  }

  /** Three indices for each triangle of a polygon with at least three corners. */
  public static int[] triangles(double[] x, double[] y) {
    return new EarClipping(x, y).clip();
  }

  private int[] clip() {
    int[] triangles = new int[3 * (x.length - 2)];
    int used = 0;
    int passed = 0;
    // A polygon that crosses itself, or has no area, runs out of ears. Any corner will then do.
    boolean stuck = false;
    for (int corner = 1; used < triangles.length; corner = next[corner]) {
      stuck |= passed++ > x.length - used / 3;
      int before = previous[corner];
      int after = next[corner];
      if (stuck || isEar(before, corner, after)) {
        triangles[used++] = before;
        triangles[used++] = corner;
        triangles[used++] = after;
        next[before] = after;
        previous[after] = before;
        next[corner] = -1;
        passed = 0;
        // Passing over the next corner gives small triangles, and not a fan of long ones.
        corner = after;
      }
    }
    return triangles;
  }

  private boolean isEar(int a, int b, int c) {
    if (turn(a, b, c) <= 0) {
      return coincide(a, b) || coincide(b, c) || coincide(a, c);
    }
    double right = Math.max(x[a], Math.max(x[b], x[c]));
    for (int at = firstFrom(Math.min(x[a], Math.min(x[b], x[c])));
        at < concave.length && x[concave[at]] <= right;
        at++) {
      int p = concave[at];
      if (next[p] >= 0
          && turn(a, b, p) >= 0
          && turn(b, c, p) >= 0
          && turn(c, a, p) >= 0
          && !(coincide(p, a) || coincide(p, b) || coincide(p, c))) {
        return false;
      }
    }
    return true;
  }

  private int firstFrom(double left) {
    int low = 0;
    int high = concave.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (x[concave[middle]] < left) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private boolean coincide(int a, int b) {
    return x[a] == x[b] && y[a] == y[b];
  }

  /** Positive if the way from a through b to c turns as the polygon does. */
  private double turn(int a, int b, int c) {
    return sense * cross(a, b, c);
  }

  private double cross(int a, int b, int c) {
    return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
  }
}
