package dev.mote.core.geometry;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Particles;
import dev.mote.core.particles.VectorThreshold;
import dev.mote.kernel.call.Blocks;
import java.util.Arrays;

/**
 * The coordinates from which pair stages take distances. On a wrapped axis each is the image
 * nearest to its particle's anchor, so a particle that crosses the edge stays beside its listed
 * neighbours.
 */
public final class ImagePositions {
  /** Keeps each worker's maximum on a cache line of its own. */
  private static final int STRIDE = 16;

  private static final double[] NONE = {};

  /** One axis's arrays. Unless it is wrapped, the sites are the positions themselves. */
  static final class Axis {
    double[] positions = {};
    double[] anchors = {};
    double[] sites = {};

    private double[] images = NONE;
    private boolean wraps;
  }

  private final Particles particles;

  private final Workers workers;
  private final VectorThreshold threshold = new VectorThreshold();
  private final Workers.Task place = this::place;
  private final Axis[] axes = {new Axis(), new Axis(), new Axis()};
  private final double[] furthest;
  private Box box = Box.of(1, 1);
  private int dimensions;

  /** A squared distance from the anchor within which no other image is nearer. */
  private double unambiguous;

  public ImagePositions(Particles particles, Workers workers) {
    this.particles = particles;

    this.workers = workers;
    this.furthest = new double[workers.threads() * STRIDE];
  }

  public double[] along(int axis) {
    return axes[axis].wraps ? axes[axis].sites : particles.read(Field.position(axis));
  }

  /** Hands its arrays to the columns, which need the most just as the anchors are renewed. */
  public void release() {
    for (Axis axis : axes) {
      particles.buffers.give(axis.images);
      axis.images = NONE;
    }
  }

  /** Follows new anchors, which are the sites too until a particle moves. */
  public void restAt(Box box, double[][] anchors) {
    for (int axis = 0; axis < box.dimensions(); axis++) {
      axes[axis].wraps = box.wraps(axis);
      axes[axis].sites = anchors[axis];
    }
  }

  private void begin(Box box, double[][] anchors) {
    this.box = box;
    dimensions = box.dimensions();
    unambiguous = Double.MAX_VALUE;
    for (int index = 0; index < dimensions; index++) {
      Axis axis = axes[index];
      axis.wraps = box.wraps(index);
      if (axis.wraps) {
        unambiguous = Math.min(unambiguous, box.size(index) * box.size(index) / 5);
        if (axis.images.length < particles.buffers.capacity()) {
          axis.images = particles.buffers.take();
        }
      }
      axis.positions = particles.read(Field.position(index));
      axis.anchors = anchors[index];
      axis.sites = box.wraps(index) ? axis.images : axis.positions;
    }
    Arrays.fill(furthest, 0);
  }

  /**
   * Follows the positions, and returns the largest squared distance of a particle from its anchor.
   */
  public double update(Box box, double[][] anchors) {
    begin(box, anchors);
    workers.rows(particles.count(), place);
    double most = 0;
    for (double squared : furthest) {
      most = Math.max(most, squared);
    }
    return most;
  }

  private void place(int worker, int from, int to) {
    int end = threshold.end(particles.count(), from, to);
    int row = from;
    while (row < end) {
      double near = Math.min(furthest[worker * STRIDE], unambiguous);
      row =
          dimensions == 2
              ? VectorImagePositions.placeUsual(axes[0], axes[1], near, row, end)
              : VectorImagePositions.placeUsual(axes[0], axes[1], axes[2], near, row, end);
      placeEach(worker, row, Math.min(end, row + Blocks.WIDTH));
      row += Blocks.WIDTH;
    }
    placeEach(worker, end, to);
  }

  private void placeEach(int worker, int from, int to) {
    double most = furthest[worker * STRIDE];
    for (int row = from; row < to; row++) {
      double squared = place(row);
      most = squared > most ? squared : most;
    }
    furthest[worker * STRIDE] = most;
  }

  /** Returns the squared distance from the anchor to the image. */
  private double place(int row) {
    double dx = axes[0].positions[row] - axes[0].anchors[row];
    double dy = axes[1].positions[row] - axes[1].anchors[row];
    double dz = dimensions == 3 ? axes[2].positions[row] - axes[2].anchors[row] : 0;
    double squared = dx * dx + dy * dy + dz * dz;
    if (squared <= unambiguous) {
      axes[0].sites[row] = axes[0].positions[row];
      axes[1].sites[row] = axes[1].positions[row];
      if (dimensions == 3) {
        axes[2].sites[row] = axes[2].positions[row];
      }
      return squared;
    }
    squared = 0;
    for (int index = 0; index < dimensions; index++) {
      Axis axis = axes[index];
      axis.sites[row] = axis.positions[row] - box.imageShift(index, dx, dy, dz);
      squared += (axis.sites[row] - axis.anchors[row]) * (axis.sites[row] - axis.anchors[row]);
    }
    return squared;
  }
}
