package dev.mote.core.grids;

import dev.mote.api.Grid;
import dev.mote.api.Require;
import dev.mote.core.parallel.Workers;
import java.util.Arrays;

/** One round of {@link Grid#diffuse}, a line of cells along x at a time. */
public final class Diffusion implements Workers.Task {
  private final GridValues grid;
  private final GridCells cells;
  private final Workers workers;

  /** For each thread and x: the sum over the neighbouring lines. */
  private final double[][] beside;

  private double[] next = {};
  private double share;
  private double decay;

  public Diffusion(GridValues grid, Workers workers) {
    this.grid = grid;
    this.workers = workers;
    cells = grid.cells;
    beside = new double[workers.threads()][cells.count(0)];
  }

  public boolean isOf(GridValues other) {
    return grid.equals(other);
  }

  public void run(double share, double decay) {
    this.share = fraction("share", share);
    this.decay = fraction("decay", decay);
    next = grid.buffers().take();
    int lines = cells.count(1) * cells.count(2);
    workers.run(
        lines,
        Math.ceilDiv(8 * Workers.CHUNK, cells.count(0)),
        workers.pays(cells.count() / 4),
        this);
    grid.replace(next);
  }

  private static double fraction(String what, double value) {
    if (!(value >= 0 && value <= 1)) {
      throw Require.refusal(what, "from 0 to 1", value);
    }
    return value;
  }

  @Override
  public void run(int worker, int from, int to) {
    for (int line = from; line < to; line++) {
      spread(line, beside[worker], sumNeighbouringLines(line, beside[worker]));
    }
  }

  /** Returns how many there are. */
  private int sumNeighbouringLines(int line, double[] sums) {
    double[] values = grid.read();
    int depth = cells.box().dimensions() - 2;
    int lines = 0;
    Arrays.fill(sums, 0);
    for (int dz = -depth; dz <= depth; dz++) {
      for (int dy = -1; dy <= 1; dy++) {
        int y = neighbour(1, line % cells.count(1), dy);
        int z = neighbour(2, line / cells.count(1), dz);
        if (y >= 0 && z >= 0 && (dy != 0 || dz != 0)) {
          int start = (z * cells.count(1) + y) * sums.length;
          for (int x = 0; x < sums.length; x++) {
            sums[x] += values[start + x];
          }
          lines++;
        }
      }
    }
    return lines;
  }

  /** Gives −1 beyond an unwrapped face. */
  private int neighbour(int axis, int place, int step) {
    int other = place + step;
    return other >= 0 && other < cells.count(axis)
        ? other
        : cells.box().wraps(axis) ? cells.inside(axis, other) : -1;
  }

  private void spread(int line, double[] sums, int lines) {
    double[] values = grid.read();
    double[] out = next;
    int last = sums.length - 1;
    int start = line * sums.length;
    double each = share / (cells.box().dimensions() == 2 ? 8 : 26);
    double left = 1 - decay;
    double kept = 1 - each * (3 * lines + 2);
    for (int x = 1; x < last; x++) {
      double around =
          sums[x] + ((sums[x - 1] + values[start + x - 1]) + (sums[x + 1] + values[start + x + 1]));
      out[start + x] = (kept * values[start + x] + each * around) * left;
    }
    for (int x = 0; x <= last; x += Math.max(1, last)) {
      int before = neighbour(0, x, -1);
      int after = neighbour(0, x, 1);
      double around =
          sums[x]
              + ((before < 0 ? 0 : sums[before] + values[start + before])
                  + (after < 0 ? 0 : sums[after] + values[start + after]));
      int neighbours = lines + (lines + 1) * ((before < 0 ? 0 : 1) + (after < 0 ? 0 : 1));
      out[start + x] = ((1 - each * neighbours) * values[start + x] + each * around) * left;
    }
  }
}
