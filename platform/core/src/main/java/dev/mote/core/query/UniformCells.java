package dev.mote.core.query;

import dev.mote.api.Field;
import dev.mote.core.particles.Particles;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * A uniform grid over the particles. A small search among evenly spread ones waits for memory
 * twice, where a {@link KdTree} waits at each of its lower levels; any other search it leaves to
 * the tree.
 */
final class UniformCells extends Entries {
  private static final double IN_A_CELL = 2;

  /** Cells are this much thinner along x: a long stretch is cheaper to read than two short ones. */
  private static final double THINNESS = 6;

  private static final int MOST_STRETCHES = 64;
  private static final int MOST_CANDIDATES = 1024;

  private final double[] corner = new double[3];
  private final double[] cellsPerLength = new double[3];
  private final int[] counts = {1, 1, 1};
  private final int[] starts;

  /** Takes the first rows, of which there must be some. */
  UniformCells(Particles particles, int count) {
    super(new int[count]);
    fit(particles, count);
    starts = new int[counts[0] * counts[1] * counts[2] + 2];
    int[] cells = new int[count];
    for (int row = 0; row < count; row++) {
      for (int axis = 2; axis >= 0; axis--) {
        cells[row] =
            cells[row] * counts[axis] + cell(axis, particles.get(Field.position(axis), row));
      }
      starts[cells[row] + 2]++;
    }
    for (int cell = 2; cell < starts.length; cell++) {
      starts[cell] += starts[cell - 1];
    }
    for (int row = 0; row < count; row++) {
      rows[starts[cells[row] + 1]++] = row;
    }
    copy(particles);
  }

  /** Halves the cells until they are small enough. */
  private void fit(Particles particles, int count) {
    double[] extent = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      double least = Double.POSITIVE_INFINITY;
      double most = Double.NEGATIVE_INFINITY;
      for (int row = 0; row < count; row++) {
        double x = particles.get(Field.position(axis), row);
        least = x < least ? x : least;
        most = x > most ? x : most;
      }
      corner[axis] = least;
      extent[axis] = most - least;
    }
    for (int cells = 2; cells * IN_A_CELL <= count; cells *= 2) {
      double x = THINNESS * extent[0] / counts[0];
      double y = extent[1] / counts[1];
      double z = extent[2] / counts[2];
      counts[x >= y && x >= z ? 0 : y >= z ? 1 : 2] *= 2;
    }
    for (int axis = 0; axis < 3; axis++) {
      cellsPerLength[axis] =
          extent[axis] > 0 ? Math.min(counts[axis] / extent[axis], Double.MAX_VALUE) : 0;
    }
  }

  private int cell(int axis, double coordinate) {
    int cell = (int) ((coordinate - corner[axis]) * cellsPerLength[axis]);
    return Math.max(0, Math.min(cell, counts[axis] - 1));
  }

  @Override
  boolean listStretches(double[] low, double[] high, IntArrayList stretches) {
    int firstX = cell(0, low[0]);
    int lastX = cell(0, high[0]);
    int firstY = cell(1, low[1]);
    int lastY = cell(1, high[1]);
    int firstZ = cell(2, low[2]);
    int lastZ = cell(2, high[2]);
    if ((lastY - firstY + 1) * (lastZ - firstZ + 1) > MOST_STRETCHES
        || !Double.isFinite(high[0] - low[0])) {
      return false;
    }
    int candidates = 0;
    for (int z = firstZ; z <= lastZ; z++) {
      for (int y = firstY; y <= lastY; y++) {
        int line = (z * counts[1] + y) * counts[0];
        stretches.add(starts[line + firstX]);
        stretches.add(starts[line + lastX + 1]);
        candidates += starts[line + lastX + 1] - starts[line + firstX];
      }
    }
    return candidates <= MOST_CANDIDATES;
  }
}
