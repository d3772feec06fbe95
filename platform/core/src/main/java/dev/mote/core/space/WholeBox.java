package dev.mote.core.space;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.IntList;
import dev.mote.core.particles.Particles;
import dev.mote.core.particles.Strays;
import java.util.List;

/** The domain of a process that owns every particle. Its ghosts are the periodic images. */
public final class WholeBox implements Domain {
  private final Particles particles;
  private final Workers workers;
  private final Strays strays;
  private final Workers.Task copy = this::copy;
  private final IntList sources = new IntList();

  /** For each ghost and axis, two bits: 0 for no shift, 1 for a box up, 2 for a box down. */
  private final IntList images = new IntList();

  private final double[][] shifts = new double[3][4];
  private double[] refreshed = {};
  private int refreshedAxis;

  public WholeBox(Particles particles, Workers workers) {
    this.particles = particles;
    this.workers = workers;
    this.strays = new Strays(particles, workers);
  }

  @Override
  public int migrate(Box box, List<Field> anchors, double reach) {
    sources.clear();
    images.clear();
    for (int axis = 0; axis < box.dimensions(); axis++) {
      shifts[axis][1] = box.size(axis);
      shifts[axis][2] = -box.size(axis);
      if (box.wraps(axis)) {
        addImages(axis, anchors.get(axis), box.origin(axis) + reach, box.max(axis) - reach);
      }
    }
    particles.reserve(particles.count() + sources.size());
    refreshGhosts(Field.ID);
    for (int axis = 0; axis < box.dimensions(); axis++) {
      refreshGhosts(axis, particles.withFreeRows(anchors.get(axis)));
    }
    return sources.size();
  }

  /** Images of the ghosts from earlier axes fill the box's corners. */
  private void addImages(int axis, Field anchor, double low, double high) {
    double[] x = particles.read(anchor);
    int earlier = sources.size();
    IntList rows = strays.outside(anchor, low, high);
    for (int i = -earlier; i < rows.size(); i++) {
      int row = i < 0 ? sources.get(earlier + i) : rows.get(i);
      int image = i < 0 ? images.get(earlier + i) : 0;
      if (x[row] < low) {
        sources.add(row);
        images.add(image | (1 << (2 * axis)));
      }
      if (x[row] > high) {
        sources.add(row);
        images.add(image | (2 << (2 * axis)));
      }
    }
  }

  @Override
  public int ghosts() {
    return sources.size();
  }

  @Override
  public void renumber(int[] newRows) {
    for (int ghost = 0; ghost < sources.size(); ghost++) {
      sources.set(ghost, newRows[sources.get(ghost)]);
    }
  }

  @Override
  public void refreshGhosts(Field field) {
    if (!particles.isConstant(field)) {
      refreshGhosts(-1, particles.read(field));
    }
  }

  @Override
  public void refreshGhosts(int axis, double[] coordinates) {
    refreshed = coordinates;
    refreshedAxis = axis;
    workers.rows(sources.size(), copy);
  }

  private void copy(int worker, int from, int to) {
    double[] values = refreshed;
    int first = particles.count();
    if (refreshedAxis < 0) {
      for (int ghost = from; ghost < to; ghost++) {
        values[first + ghost] = values[sources.get(ghost)];
      }
      return;
    }
    double[] shift = shifts[refreshedAxis];
    int bit = 2 * refreshedAxis;
    for (int ghost = from; ghost < to; ghost++) {
      values[first + ghost] = values[sources.get(ghost)] + shift[(images.get(ghost) >> bit) & 3];
    }
  }

  @Override
  public double reduceMax(double value) {
    return value;
  }

  @Override
  public void reduceSum(long[] values) {
    // This domain's values are already the sums.
  }

  @Override
  public boolean any(boolean holds) {
    return holds;
  }
}
