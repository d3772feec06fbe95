package dev.mote.core.space;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Particles;
import dev.mote.core.particles.VectorScans;
import dev.mote.core.particles.WholeVectors;
import java.util.Arrays;

/**
 * The coordinates from which pair stages take distances. On a wrapped axis each is the image
 * nearest to its particle's anchor, so a particle that crosses the edge stays beside its listed
 * neighbours.
 */
final class Sites {
  /** Keeps each worker's maximum on a cache line of its own. */
  private static final int STRIDE = 16;

  private final Particles particles;
  private final Domain domain;
  private final Workers workers;
  private final Workers.Task place = this::place;
  private final double[][] images = {{}, {}, {}};
  private final double[][] positions = {{}, {}, {}};
  private final double[][] coordinates = {{}, {}, {}};
  private final double[] periods = new double[3];
  private final double[] furthest;
  private double[][] anchors = {};
  private int dimensions;

  Sites(Particles particles, Domain domain, Workers workers) {
    this.particles = particles;
    this.domain = domain;
    this.workers = workers;
    this.furthest = new double[workers.threads() * STRIDE];
  }

  double[] along(int axis) {
    return periods[axis] > 0 ? images[axis] : particles.read(Field.position(axis));
  }

  /** Follows the positions, and returns the furthest that a particle is from its anchor. */
  double update(Box box, double[][] anchors) {
    this.anchors = anchors;
    dimensions = box.dimensions();
    for (int axis = 0; axis < dimensions; axis++) {
      periods[axis] = box.wraps(axis) ? box.size(axis) : 0;
      if (box.wraps(axis) && images[axis].length < particles.capacity()) {
        images[axis] = new double[particles.capacity()];
      }
      positions[axis] = particles.read(Field.position(axis));
      coordinates[axis] = along(axis);
    }
    Arrays.fill(furthest, 0);
    workers.rows(particles.count(), place);
    for (int axis = 0; axis < dimensions; axis++) {
      if (box.wraps(axis)) {
        domain.refreshGhosts(axis, images[axis]);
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

  private void place(int worker, int from, int to) {
    for (int axis = 0; axis < dimensions; axis++) {
      if (periods[axis] > 0) {
        unwrap(positions[axis], anchors[axis], periods[axis], images[axis], from, to);
      }
    }
    double most = furthest[worker * STRIDE];
    int end = WholeVectors.end(particles.count(), from, to);
    if (end > from) {
      most = VectorScans.furthest(coordinates, anchors, dimensions, most, from, end);
    }
    for (int row = end; row < to; row++) {
      double dx = coordinates[0][row] - anchors[0][row];
      double dy = coordinates[1][row] - anchors[1][row];
      double dz = dimensions == 3 ? coordinates[2][row] - anchors[2][row] : 0;
      double squared = dx * dx + dy * dy + dz * dz;
      if (squared > most) {
        most = squared;
      }
    }
    furthest[worker * STRIDE] = most;
  }

  private static void unwrap(
      double[] x, double[] anchor, double period, double[] image, int from, int to) {
    double frequency = 1 / period;
    for (int row = from; row < to; row++) {
      image[row] = x[row] - period * Math.rint((x[row] - anchor[row]) * frequency);
    }
  }
}
