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

  /** A coordinate, brought into the box if its axis wraps. */
  public double wrapped(int axis, double coordinate) {
    return coordinate - box.size(axis) * BoundsTree.laps(box, axis, coordinate);
  }
}
