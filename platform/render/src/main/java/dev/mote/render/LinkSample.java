package dev.mote.render;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.api.World;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Copies a world's links for drawing. */
final class LinkSample {
  private LinkSample() {}

  /**
   * Six numbers for each link, in a snapshot's units: one end, and the other's nearest image. Above
   * {@code most} links it takes an even share, by the ids of their ends.
   */
  static float[] of(World world, IntPredicate isVisible, int most) {
    int[] ends =
        world.viewContent().showsAllTypes()
            ? world.linkEnds()
            : between(isVisible, world.linkEnds());
    int count = ends.length / 2;
    if (count == 0) {
      return new float[0];
    }
    int[] taken = count <= most ? ends : thin(ends, world.peek(Field.ID), most);
    Box box = world.box();
    DrawnBox drawn = new DrawnBox(box);
    float[] lines = new float[3 * taken.length];
    double[][] at = {world.peek(Field.X), world.peek(Field.Y), world.peek(Field.Z)};
    for (int end = 0; end < taken.length; end += 2) {
      int a = taken[end];
      int b = taken[end + 1];
      double[] run = {at[0][b] - at[0][a], at[1][b] - at[1][a], at[2][b] - at[2][a]};
      box.toNearestImage(run);
      for (int axis = 0; axis < box.dimensions(); axis++) {
        lines[3 * end + axis] = (float) drawn.place(axis, at[axis][a]);
        lines[3 * end + 3 + axis] = (float) drawn.place(axis, at[axis][a] + run[axis]);
      }
    }
    return lines;
  }

  /** The links of which both ends are visible. */
  private static int[] between(IntPredicate isVisible, int[] ends) {
    return IntStream.range(0, ends.length)
        .filter(end -> isVisible.test(ends[end]) && isVisible.test(ends[end ^ 1]))
        .map(end -> ends[end])
        .toArray();
  }

  private static int[] thin(int[] ends, double[] ids, int most) {
    long share = (long) (0.99 * 2 * most / ends.length * 0x1p62);
    int[] taken = new int[2 * most];
    int used = 0;
    for (int end = 0; end < ends.length && used < taken.length; end += 2) {
      long pair = ((long) ids[ends[end]]) * 0x9e3779b97f4a7c15L + (long) ids[ends[end + 1]];
      if (((pair ^ (pair >>> 32)) * 0x9e3779b97f4a7c15L) >>> 2 < share) {
        taken[used++] = ends[end];
        taken[used++] = ends[end + 1];
      }
    }
    return Arrays.copyOf(taken, used);
  }
}
