package dev.mote.core.solids;

import dev.mote.api.Box;

/**
 * The columns from which the particles' straight paths over one step follow, shared by all threads.
 */
final class Paths {
  final double[][] position = {{}, {}, {}};
  final double[][] velocity = {{}, {}, {}};
  final double[][] image = {{}, {}, {}};

  /** Unwrapped, since a particle may cross an edge on its way. */
  final double[][] start = {{}, {}, {}};

  double[] radius = {};
  double[] mass = {};

  double dt;
  Box box = Box.of(1, 1);

  void noteStarts(int worker, int from, int to) {
    for (int axis = 0; axis < box.dimensions(); axis++) {

      for (int row = from; row < to; row++) {
        start[axis][row] = position[axis][row] + wrappedOff(axis, row);
      }
    }
  }

  /** Where a path began, in the same image of the box as its end. */
  double began(int axis, int row) {
    return start[axis][row] - wrappedOff(axis, row);
  }

  private double wrappedOff(int axis, int row) {
    return box.translation(axis, image[0][row], image[1][row], image[box.dimensions() - 1][row]);
  }
}
