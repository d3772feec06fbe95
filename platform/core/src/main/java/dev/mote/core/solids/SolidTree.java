package dev.mote.core.solids;

import dev.mote.api.Box;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The obstacles at one moment, in a tree of bounding boxes. It holds each periodic image that comes
 * within half a box of a wrapped face. Immutable.
 */
public final class SolidTree {
  /** Bounds grow by this share of their coordinates, so that rounding loses no touch. */
  private static final double ROUNDING = 1e-12;

  @SuppressWarnings("ArrayRecordComponent")
  record Image(Solid solid, double[] centre) {}

  public final Box box;
  final Image[] images;

  /** The least and the most coordinate along each axis. Node n has the children 2n and 2n + 1. */
  private final double[] bounds;

  SolidTree(Box box, List<Solid> solids) {
    this.box = box;
    List<Image> all = new ArrayList<>();
    solids.forEach(solid -> addImages(solid, solid.centre.clone(), 0, all));
    images = all.toArray(Image[]::new);
    bounds = new double[6 * 4 * images.length];
    if (images.length > 0) {
      build(1, 0, images.length);
    }
  }

  /** A coordinate, brought into the box if its axis wraps. */
  public double wrapped(int axis, double coordinate) {
    return box.wraps(axis)
        ? coordinate - box.size(axis) * Math.floor((coordinate - box.origin(axis)) / box.size(axis))
        : coordinate;
  }

  private void addImages(Solid solid, double[] centre, int axis, List<Image> all) {
    if (axis == box.dimensions()) {
      all.add(new Image(solid, centre.clone()));
    } else if (!box.wraps(axis)) {
      addImages(solid, centre, axis + 1, all);
    } else {
      double size = box.size(axis);
      double reach = size + Math.min(solid.form.reach(axis), size / 2);
      for (int times = -2; times <= 2; times++) {
        centre[axis] = wrapped(axis, solid.centre[axis]) + times * size;
        if (Math.abs(centre[axis] - box.origin(axis) - size / 2) <= reach) {
          addImages(solid, centre, axis + 1, all);
        }
      }
    }
  }

  private void build(int node, int from, int to) {
    int widest = 0;
    double width = 0;
    for (int axis = 0; axis < box.dimensions(); axis++) {
      double least = Double.POSITIVE_INFINITY;
      double most = Double.NEGATIVE_INFINITY;
      for (int i = from; i < to; i++) {
        least = Math.min(least, images[i].centre[axis] - images[i].solid.form.reach(axis));
        most = Math.max(most, images[i].centre[axis] + images[i].solid.form.reach(axis));
      }
      double slack = ROUNDING * (Math.abs(least) + Math.abs(most));
      bounds[6 * node + 2 * axis] = least - slack;
      bounds[6 * node + 2 * axis + 1] = most + slack;
      widest = most - least > width ? axis : widest;
      width = Math.max(width, most - least);
    }
    if (to - from > 1) {
      int axis = widest;
      Arrays.sort(images, from, to, Comparator.comparingDouble(image -> image.centre[axis]));
      build(2 * node, from, (from + to) >>> 1);
      build(2 * node + 1, (from + to) >>> 1, to);
    }
  }

  /** Lists the images whose bounds come within a reach of a line, which may have no length. */
  void gather(double[] start, double[] unit, double length, double reach, IntArrayList found) {
    found.clear();
    if (images.length > 0) {
      gather(1, 0, images.length, start, unit, length, reach, found);
    }
  }

  private void gather(
      int node,
      int from,
      int to,
      double[] start,
      double[] unit,
      double length,
      double reach,
      IntArrayList found) {
    double enters = 0;
    double leaves = length;
    for (int axis = 0; axis < box.dimensions(); axis++) {
      double low = bounds[6 * node + 2 * axis] - reach - start[axis];
      double high = bounds[6 * node + 2 * axis + 1] + reach - start[axis];
      if (unit[axis] != 0) {
        double first = (unit[axis] > 0 ? low : high) / unit[axis];
        double last = (unit[axis] > 0 ? high : low) / unit[axis];
        enters = first > enters ? first : enters;
        leaves = last < leaves ? last : leaves;
      }
      if (unit[axis] == 0 ? low > 0 || high < 0 : enters > leaves) {
        return;
      }
    }
    if (to - from == 1) {
      found.add(from);
    } else {
      gather(2 * node, from, (from + to) >>> 1, start, unit, length, reach, found);
      gather(2 * node + 1, (from + to) >>> 1, to, start, unit, length, reach, found);
    }
  }
}
