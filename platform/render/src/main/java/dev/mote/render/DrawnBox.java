package dev.mote.render;

import dev.mote.api.Box;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A box in the units of a snapshot: its longest side is 1, and its origin is 0. Links and obstacles
 * are clipped to it along a wrapped axis, and well beyond it along any other. Points have three
 * coordinates.
 *
 * <p>A tilted box is an upright one that has been sheared. Clipping is done in that upright box,
 * whose faces lie across the axes.
 */
public final class DrawnBox {
  /** Cutting a vast obstacle off here keeps its corners within a float's precision. */
  private static final double BEYOND = 4;

  /** How far beyond a wrapped edge the rounding of floats may put a point that lies on it. */
  static final double ROUNDING = 1e-5;

  /** The length in the world that is 1 here. */
  public final double unit;

  /** The corners of the region in which a mesh shows, in the upright box. */
  public final Vector3 shownFrom;

  public final Vector3 shownTo;

  private final Box box;

  /** The third is 0 in 2D. */
  private final double[] size = new double[3];

  /** How far x moves for each unit of y and of z in the upright box, and y for each unit of z. */
  private final double xy;

  private final double xz;
  private final double yz;

  public DrawnBox(Box box) {
    this.box = box;
    unit = Math.max(Math.max(box.size(0), box.size(1)), box.size(box.dimensions() - 1));
    for (int axis = 0; axis < box.dimensions(); axis++) {
      size[axis] = box.size(axis) / unit;
    }
    double height = box.size(box.dimensions() - 1);
    xy = box.xy() / box.size(1);
    xz = box.xz() / height;
    yz = box.yz() / height;
    shownFrom = new Vector3(low(0) - ROUNDING, low(1) - ROUNDING, low(2) - ROUNDING);
    shownTo = new Vector3(high(0) + ROUNDING, high(1) + ROUNDING, high(2) + ROUNDING);
  }

  public double size(int axis) {
    return size[axis];
  }

  /** The slopes xy, xz and yz of the shear. */
  public double[] slopes() {
    return new double[] {xy, xz, yz};
  }

  /** Where a point or a direction of the upright box is in the real one. */
  public Vector3 sheared(Vector3 upright) {
    return new Vector3(
        upright.x() + xy * upright.y() + xz * upright.z(),
        upright.y() + yz * upright.z(),
        upright.z());
  }

  /** The inverse of {@link #sheared}. */
  Vector3 upright(Vector3 point) {
    double y = point.y() - yz * point.z();
    return new Vector3(point.x() - xy * y - xz * point.z(), y, point.z());
  }

  /** The point that lies so far along one edge from the origin. */
  public Vector3 alongEdge(int axis, double length) {
    return sheared(Vector3.onAxis(axis, length));
  }

  /** The box's edges, each as its two ends. */
  List<double[][]> outline() {
    return shearedEdges(edgesOf(new double[3], size));
  }

  /** The four edges of the box's section at a place on one of its edges. */
  List<double[][]> sectionOutline(int axis, double place) {
    List<double[][]> edges = edgesOf(new double[3], size);
    edges.removeIf(ends -> ends[1][axis] != 0);
    for (double[][] ends : edges) {
      ends[0][axis] = place;
      ends[1][axis] = place;
    }
    return shearedEdges(edges);
  }

  private List<double[][]> shearedEdges(List<double[][]> edges) {
    edges.forEach(ends -> Arrays.setAll(ends, end -> sheared(Vector3.of(ends[end])).toArray()));
    return edges;
  }

  /** The edges of a block. A corner's number has a bit for each axis, set at the high face. */
  List<double[][]> edgesOf(double[] min, double[] max) {
    List<double[][]> edges = new ArrayList<>();
    for (int bits = 0; bits < 1 << box.dimensions(); bits++) {
      for (int axis = 0; axis < box.dimensions(); axis++) {
        if ((bits & (1 << axis)) == 0) {
          edges.add(new double[][] {corner(min, max, bits), corner(min, max, bits | (1 << axis))});
        }
      }
    }
    return edges;
  }

  private static double[] corner(double[] min, double[] max, int bits) {
    return IntStream.range(0, 3)
        .mapToDouble(axis -> ((bits >> axis) & 1) == 0 ? min[axis] : max[axis])
        .toArray();
  }

  static double[] sum(double[] a, double[] b) {
    return new double[] {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
  }

  /** Converts one coordinate of the world. */
  public double place(int axis, double coordinate) {
    return (coordinate - box.origin(axis)) / unit;
  }

  double[] place(double[] point) {
    double[] place = new double[3];
    for (int axis = 0; axis < box.dimensions(); axis++) {
      place[axis] = place(axis, point[axis]);
    }
    return place;
  }

  boolean wraps(int axis) {
    return size[axis] > 0 && box.wraps(axis);
  }

  double low(int axis) {
    return wraps(axis) ? 0 : -BEYOND;
  }

  double high(int axis) {
    return wraps(axis) ? size[axis] : 1 + BEYOND;
  }

  public boolean shows(Vector3 point) {
    Vector3 at = upright(point);
    boolean inside = true;
    for (int axis = 0; axis < 3; axis++) {
      inside &= at.along(axis) >= shownFrom.along(axis) && at.along(axis) <= shownTo.along(axis);
    }
    return inside;
  }

  boolean holds(Vector3 point) {
    Vector3 at = upright(point);
    boolean inside = true;
    for (int axis = 0; axis < 3; axis++) {
      inside &= at.along(axis) >= low(axis) && at.along(axis) <= high(axis);
    }
    return inside;
  }

  /** The moves by whole periods that bring a thing with these opposite corners into view. */
  List<double[]> shifts(double[] a, double[] b) {
    Vector3 middle = upright(Vector3.of(sum(a, b)).times(0.5));
    double[] reach = new double[3];
    for (int side = 0; side < 3; side++) {
      Vector3 half = upright(Vector3.onAxis(side, (b[side] - a[side]) / 2));
      Arrays.setAll(reach, axis -> reach[axis] + Math.abs(half.along(axis)));
    }
    List<double[]> shifts = List.of(new double[3]);
    for (int axis = 0; axis < 3; axis++) {
      if (wraps(axis)) {
        double at = middle.along(axis);
        shifts = along(axis, at - reach[axis], at + reach[axis], shifts);
      }
    }
    return shifts.stream().map(shift -> sheared(Vector3.of(shift)).toArray()).toList();
  }

  private List<double[]> along(int axis, double least, double most, List<double[]> others) {
    double period = size[axis];
    double home = -Math.floor((least + most) / 2 / period);
    List<double[]> shifts = new ArrayList<>();
    for (int turn = -1; turn <= 1; turn++) {
      double move = (home + turn) * period;
      if (turn == 0 || (most + move > 0 && least + move < period)) {
        for (double[] other : others) {
          double[] shift = other.clone();
          shift[axis] = move;
          shifts.add(shift);
        }
      }
    }
    return shifts;
  }
}
