package dev.mote.render;

import dev.mote.api.Box;
import java.util.ArrayList;
import java.util.List;

/**
 * The space in which links and obstacles are drawn, in a snapshot's units. Along a wrapped axis it
 * is the box, and along any other it reaches well beyond. Its points have three coordinates.
 */
final class DrawingRegion {
  /** Cutting a vast obstacle off here keeps its corners within a float's precision. */
  private static final double BEYOND = 4;

  private final Box box;
  private final double unit;

  /** The box's side along a wrapped axis, and otherwise 0. */
  private final double[] periods = new double[3];

  DrawingRegion(Box box) {
    this.box = box;
    unit = Snapshot.unitOf(box);
    for (int axis = 0; axis < box.dimensions(); axis++) {
      periods[axis] = box.wraps(axis) ? box.size(axis) / unit : 0;
    }
  }

  static double[] sum(double[] a, double[] b) {
    return new double[] {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
  }

  /** Where a point of the world is. */
  double[] place(double[] point) {
    double[] place = new double[3];
    for (int axis = 0; axis < box.dimensions(); axis++) {
      place[axis] = (point[axis] - box.origin(axis)) / unit;
    }
    return place;
  }

  boolean wraps(int axis) {
    return periods[axis] > 0;
  }

  double low(int axis) {
    return wraps(axis) ? 0 : -BEYOND;
  }

  double high(int axis) {
    return wraps(axis) ? periods[axis] : 1 + BEYOND;
  }

  boolean holds(double[] point) {
    boolean inside = true;
    for (int axis = 0; axis < 3; axis++) {
      inside &= point[axis] >= low(axis) && point[axis] <= high(axis);
    }
    return inside;
  }

  /** The moves by whole periods that bring a thing with these opposite corners into view. */
  List<double[]> shifts(double[] a, double[] b) {
    List<double[]> shifts = List.of(new double[3]);
    for (int axis = 0; axis < 3; axis++) {
      if (wraps(axis)) {
        shifts = along(axis, Math.min(a[axis], b[axis]), Math.max(a[axis], b[axis]), shifts);
      }
    }
    return shifts;
  }

  private List<double[]> along(int axis, double least, double most, List<double[]> others) {
    double period = periods[axis];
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
