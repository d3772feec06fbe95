package dev.mote.core.space;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.core.parallel.Crew;
import dev.mote.core.particles.IntList;
import dev.mote.core.particles.Particles;
import java.util.List;

/**
 * The domain of one of several ranks. Its ghosts are the others' particles, and anyone's periodic
 * images, within reach of its region.
 */
public final class SplitBox implements Domain {
  private final Particles particles;
  private final Crew crew;
  private final Regions regions;
  private final Migration migration;

  /** Its tags have two bits for each axis: 0 for no shift, 1 for a box up, 2 for a box down. */
  private final Route ghosts;

  private final double[][] shifts = new double[3][4];
  private final double[][] anchors = {{}, {}, {}};
  private final double[] point = new double[3];
  private final IntList near = new IntList();

  public SplitBox(Particles particles, Crew crew, Regions regions) {
    this.particles = particles;
    this.crew = crew;
    this.regions = regions;
    migration = new Migration(particles, crew);
    ghosts = new Route(crew);
  }

  @Override
  public int migrate(Box box, List<Field> by, double reach) {
    int dimensions = box.dimensions();
    read(by, dimensions);
    regions.balance(anchors, dimensions, particles.count(), particles.total());
    for (int row = 0; row < particles.count(); row++) {
      if (!isInside(row, dimensions, 0)) {
        migration.add(row, regions.ownerOf(pointOf(row, dimensions)));
      }
    }
    migration.run();
    read(by, dimensions);
    for (int axis = 0; axis < dimensions; axis++) {
      shifts[axis][1] = box.size(axis);
      shifts[axis][2] = -box.size(axis);
    }
    for (int row = 0; row < particles.count(); row++) {
      if (!isInside(row, dimensions, reach) || hasImage(box, row, reach)) {
        pointOf(row, dimensions);
        addGhosts(box, row, reach, 0, 0);
      }
    }
    particles.reserve(particles.count() + ghosts.open());
    refreshGhosts(Field.ID);
    for (int axis = 0; axis < dimensions; axis++) {
      refreshGhosts(axis, particles.withFreeRows(by.get(axis)));
    }
    return ghosts.arriving();
  }

  private void read(List<Field> by, int dimensions) {
    for (int axis = 0; axis < dimensions; axis++) {
      anchors[axis] = particles.read(by.get(axis));
    }
  }

  private double[] pointOf(int row, int dimensions) {
    for (int axis = 0; axis < dimensions; axis++) {
      point[axis] = anchors[axis][row];
    }
    return point;
  }

  private boolean isInside(int row, int dimensions, double margin) {
    for (int axis = 0; axis < dimensions; axis++) {
      double x = anchors[axis][row];
      if (x - margin <= regions.low(axis) || x + margin >= regions.high(axis)) {
        return false;
      }
    }
    return true;
  }

  private boolean hasImage(Box box, int row, double reach) {
    for (int axis = 0; axis < box.dimensions(); axis++) {
      double x = anchors[axis][row];
      if (box.wraps(axis) && (x < box.origin(axis) + reach || x > box.max(axis) - reach)) {
        return true;
      }
    }
    return false;
  }

  /** Goes through a particle's images along this axis and the later ones. */
  private void addGhosts(Box box, int row, double reach, int axis, int image) {
    if (axis == box.dimensions()) {
      regions.near(point, reach, near);
      for (int i = 0; i < near.size(); i++) {
        if (image != 0 || near.get(i) != crew.rank()) {
          ghosts.add(near.get(i), row, image);
        }
      }
      return;
    }
    double x = anchors[axis][row];
    for (int shift = 0; shift < 3; shift++) {
      boolean close = shift == 1 ? x < box.origin(axis) + reach : x > box.max(axis) - reach;
      if (shift == 0 || (box.wraps(axis) && close)) {
        point[axis] = x + shifts[axis][shift];
        addGhosts(box, row, reach, axis + 1, image | (shift << (2 * axis)));
      }
    }
  }

  @Override
  public int ghosts() {
    return ghosts.arriving();
  }

  @Override
  public void renumber(int[] newRows) {
    for (int i = 0; i < ghosts.rows.size(); i++) {
      ghosts.rows.set(i, newRows[ghosts.rows.get(i)]);
    }
  }

  @Override
  public void refreshGhosts(Field field) {
    ghosts.pack(particles.read(field));
    particles.setFreeRows(field, ghosts.send(), ghosts.arriving());
  }

  @Override
  public void refreshGhosts(int axis, double[] coordinates) {
    double[] sent = ghosts.pack(coordinates);
    for (int i = 0; i < ghosts.tags.size(); i++) {
      int shift = (ghosts.tags.get(i) >> (2 * axis)) & 3;
      // Adding 0 would turn −0 into 0.
      sent[i] = ghosts.tags.get(i) == 0 ? sent[i] : sent[i] + shifts[axis][shift];
    }
    System.arraycopy(ghosts.send(), 0, coordinates, particles.count(), ghosts.arriving());
  }

  @Override
  public boolean any(boolean holds) {
    return crew.any(holds);
  }

  @Override
  public double reduceMax(double value) {
    // Doubles that are not negative order as their bits do.
    return Double.longBitsToDouble(crew.largest(Double.doubleToRawLongBits(value)));
  }

  @Override
  public void reduceSum(long[] values) {
    crew.sum(values);
  }
}
