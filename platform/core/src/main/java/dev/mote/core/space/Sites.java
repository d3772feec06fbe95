package dev.mote.core.space;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Chunks;
import dev.mote.core.particles.Particles;
import dev.mote.core.particles.WholeVectors;
import dev.mote.kernel.call.Blocks;
import java.util.Arrays;

/**
 * The coordinates from which pair stages take distances. On a wrapped axis each is the image
 * nearest to its particle's anchor, so a particle that crosses the edge stays beside its listed
 * neighbours.
 */
public final class Sites {
  /** Keeps each worker's maximum on a cache line of its own. */
  private static final int STRIDE = 16;

  private static final double[] NONE = {};

  /** One axis's arrays. Unless it is wrapped, the sites are the positions themselves. */
  static final class Axis {
    double[] positions = {};
    double[] anchors = {};
    double[] sites = {};
    double least;
    double most;
    private double[] images = NONE;
    private double period;
    private double frequency;

    /** Returns the way from the anchor to the site, or NaN if the row is beyond the bounds. */
    private double place(int row) {
      double x = positions[row];
      double turns = (x - anchors[row]) * frequency;
      double site = Math.abs(turns) > 0.5 ? x - period * Math.rint(turns) : x;
      sites[row] = site;
      return x >= least && x <= most ? site - anchors[row] : Double.NaN;
    }
  }

  private final Particles particles;
  private final Edges edges;
  private final Domain domain;
  private final Workers workers;
  private final Workers.Task place = this::place;
  private final Axis[] axes = {new Axis(), new Axis(), new Axis()};
  private final double[] furthest;
  private int dimensions;

  /** A squared distance from the anchor within which no other image is nearer. */
  private double unambiguous;

  /** Whether the rows that passed the edges' last survey were placed along with it. */
  private boolean ahead;

  Sites(Particles particles, Edges edges, Domain domain, Workers workers) {
    this.particles = particles;
    this.edges = edges;
    this.domain = domain;
    this.workers = workers;
    this.furthest = new double[workers.threads() * STRIDE];
  }

  double[] along(int axis) {
    return axes[axis].period > 0 ? axes[axis].sites : particles.read(Field.position(axis));
  }

  /** Hands its arrays to the columns, which need the most just as the anchors are renewed. */
  void release() {
    for (Axis axis : axes) {
      particles.giveBack(axis.images);
      axis.images = NONE;
    }
  }

  /** Follows new anchors, which are the sites too until a particle moves. */
  void restAt(Box box, double[][] anchors) {
    for (int axis = 0; axis < box.dimensions(); axis++) {
      axes[axis].period = box.wraps(axis) ? box.size(axis) : 0;
      axes[axis].sites = anchors[axis];
      if (!box.wraps(axis)) {
        domain.refreshGhosts(Field.position(axis));
      }
    }
  }

  /** Readies {@link #place} to carry out the survey that the edges have begun. */
  void beginAhead(Box box, double[][] anchors) {
    begin(box, anchors);
    for (int axis = 0; axis < dimensions; axis++) {
      axes[axis].least = Edges.least(box, axis);
      axes[axis].most = Edges.most(box, axis);
    }
    ahead = true;
  }

  /** Makes the next update place every row. */
  void forget() {
    ahead = false;
  }

  private void begin(Box box, double[][] anchors) {
    dimensions = box.dimensions();
    unambiguous = Double.MAX_VALUE;
    for (int index = 0; index < dimensions; index++) {
      Axis axis = axes[index];
      axis.period = 0;
      axis.frequency = 0;
      if (box.wraps(index)) {
        axis.period = box.size(index);
        axis.frequency = 1 / axis.period;
        unambiguous = Math.min(unambiguous, axis.period * axis.period / 5);
        if (axis.images.length < particles.capacity()) {
          axis.images = particles.borrow();
        }
      }
      axis.positions = particles.read(Field.position(index));
      axis.anchors = anchors[index];
      axis.sites = box.wraps(index) ? axis.images : axis.positions;
    }
    Arrays.fill(furthest, 0);
  }

  /** Follows the positions, and returns the furthest that a particle is from its anchor. */
  double update(Box box, double[][] anchors) {
    Chunks left = ahead ? edges.crossed() : null;
    ahead = false;
    for (Axis axis : axes) {
      axis.least = Double.NEGATIVE_INFINITY;
      axis.most = Double.POSITIVE_INFINITY;
    }
    if (left == null) {
      begin(box, anchors);
      workers.rows(particles.count(), place);
    } else {
      left.rows(particles.count(), place);
    }
    for (int axis = 0; axis < dimensions; axis++) {
      if (box.wraps(axis)) {
        domain.refreshGhosts(axis, axes[axis].images);
      } else {
        domain.refreshGhosts(Field.position(axis));
      }
    }
    double most = 0;
    for (double squared : furthest) {
      most = Math.max(most, squared);
    }
    return Math.sqrt(domain.reduceMax(most));
  }

  /** Places a stretch of rows, but for those that the edges must see first. */
  public void place(int worker, int from, int to) {
    int end = WholeVectors.end(particles.count(), from, to);
    int row = from;
    while (row < end) {
      double near = Math.min(furthest[worker * STRIDE], unambiguous);
      row =
          dimensions == 2
              ? VectorSites.placeUsual(axes[0], axes[1], near, row, end)
              : VectorSites.placeUsual(axes[0], axes[1], axes[2], near, row, end);
      placeEach(worker, row, Math.min(end, row + Blocks.WIDTH));
      row += Blocks.WIDTH;
    }
    placeEach(worker, end, to);
  }

  private void placeEach(int worker, int from, int to) {
    double most = furthest[worker * STRIDE];
    for (int row = from; row < to; row++) {
      double dx = axes[0].place(row);
      double dy = axes[1].place(row);
      double dz = dimensions == 3 ? axes[2].place(row) : 0;
      double squared = dx * dx + dy * dy + dz * dz;
      if (squared > most) {
        most = squared;
      } else if (Double.isNaN(squared) && ahead) {
        edges.noteCrossing(row);
      }
    }
    furthest[worker * STRIDE] = most;
  }
}
