package dev.mote.core.solids;

import dev.mote.api.Box;
import java.util.List;

/**
 * The obstacles of a box, indexed by position. Those that rest have a tree of their own, so that a
 * step costs nothing for them. It changes only while no query runs.
 */
public final class SolidTree {
  public final Box box;
  final BoundsTree resting;
  final BoundsTree mobile;

  SolidTree(Box box, BoundsTree resting, List<Solid> mobile) {
    this.box = box;
    this.resting = resting;
    this.mobile = new BoundsTree(box, mobile);
  }

  /** Brings a point into the box along the wrapped axes. It overwrites {@code laps}. */
  void wrap(double[] point, double[] laps) {
    if (box.isTilted()) {
      box.wrap(point, laps);
      return;
    }
    for (int axis = 0; axis < box.dimensions(); axis++) {
      double size = box.size(axis);
      point[axis] -=
          box.wraps(axis) ? size * Math.floor((point[axis] - box.origin(axis)) / size) : 0;
    }
  }
}
