package dev.mote.core.space;

import dev.mote.api.Field;
import dev.mote.api.Require;
import dev.mote.core.particles.ParticleFault;
import dev.mote.core.particles.Particles;
import dev.mote.kernel.call.Draws;
import java.util.Arrays;

/**
 * The particles' radii, for stages over contacts. The grid is made for the usual ones, and the
 * larger * giants are found in a tree, so that they do not lengthen everyone's list.
 */
final class Sizes {
  /** A giant is at least this much larger than the largest of the others. */
  private static final double GIANT = 1.5;

  private static final int FEWEST_GIANTS_ALLOWED = 16;
  private static final int MOST_HALVINGS = 20;
  private static final int SKETCH = 256;

  /** No radius but a giant's is above this. */
  double usual;

  double largest;

  final GiantTree giants;

  double[] radii = {};
  private long edits = -1;
  private long membership = -1;
  private double smallest;

  /**
   * The largest radius but for a few, which is the usual one unless small particles are crowded.
   */
  private double common;

  private final long[] sketch = new long[SKETCH];

  Sizes(Grid grid) {
    giants = new GiantTree(grid);
  }

  /** Follows the radii, and says whether any may have changed. */
  boolean update(Particles particles, Domain domain) {
    if (!domain.any(edits != particles.edits().radii() || membership != particles.membership())) {
      return false;
    }
    edits = particles.edits().radii();
    membership = particles.membership();
    int count = particles.count();
    double[] all = particles.read(Field.RADIUS);
    largest = 0;
    smallest = Double.POSITIVE_INFINITY;
    for (int row = 0; row < count; row++) {
      if (!Double.isFinite(all[row])) {
        throw new ParticleFault(
            particles.id(row), Require.refusal("radius", "a finite number", all[row]));
      }
      largest = all[row] > largest ? all[row] : largest;
      smallest = all[row] < smallest ? all[row] : smallest;
    }
    largest = domain.reduceMax(largest);
    smallest = 1 / domain.reduceMax(1 / Math.max(smallest, 0));
    usual = largest;

    int most = Math.max(FEWEST_GIANTS_ALLOWED, (int) Math.sqrt((double) particles.total()));
    for (double next = largestBelow(all, count, usual / GIANT, most, domain);
        next > 0;
        next = largestBelow(all, count, usual / GIANT, most, domain)) {
      usual = next;
    }
    common = usual;
    return true;
  }

  /**
   * Lowers the usual radius until a cell of that diameter holds few particles, so that many small
   * ones do not list each other at the range of the large. It takes the points by axis, and says
   * whether it did lower it.
   */
  boolean fitTo(double[][] points, int dimensions, Particles particles, Domain domain) {
    usual = common;
    for (int i = 0;
        i < MOST_HALVINGS
            && smallest <= usual / 2
            && crowding(points, dimensions, particles, domain) > 1 << dimensions;
        i++) {
      usual /= 2;
    }
    if (usual < common) {
      usual =
          Math.max(
              usual / 2,
              largestBelow(
                  particles.read(Field.RADIUS),
                  particles.count(),
                  usual,
                  Integer.MAX_VALUE,
                  domain));
    }
    return usual < common;
  }

  /**
   * The mean count in a particle's cell, by a sketch (Alon, Matias and Szegedy 1996), whose sums do
   * not depend on the ranks.
   */
  private double crowding(double[][] points, int dimensions, Particles particles, Domain domain) {
    Arrays.fill(sketch, 0);
    for (int row = 0; row < particles.count(); row++) {
      long cell = 0;
      for (int axis = 0; axis < dimensions; axis++) {
        cell = Draws.stream(cell, Math.floor(points[axis][row] / (2 * usual)));
      }
      sketch[(int) cell & (SKETCH - 1)] += (cell >> 63) | 1;
    }
    domain.reduceSum(sketch);
    double squares = 0;
    for (long sum : sketch) {
      squares += (double) sum * (double) sum;
    }
    return squares / (double) particles.total();
  }

  /** The largest radius up to a limit, or 0 if more than {@code most} are above the limit. */
  private static double largestBelow(
      double[] all, int count, double limit, int most, Domain domain) {
    double largest = 0;
    int above = 0;
    for (int row = 0; row < count && above <= most; row++) {
      above += all[row] > limit ? 1 : 0;
      largest = all[row] <= limit && all[row] > largest ? all[row] : largest;
    }
    long[] allAbove = {above};
    domain.reduceSum(allAbove);
    return allAbove[0] <= most ? domain.reduceMax(largest) : 0;
  }

  /** The ghosts must have their radii. */
  void findGiants(Particles particles, double[][] anchors) {
    radii = particles.read(Field.RADIUS);
    giants.build(anchors, radii, usual, largest);
  }

  /** Takes a reordering, which touches the radii's column, as no change. */
  void reordered(Particles particles, long editsBefore) {
    edits = edits == editsBefore ? particles.edits().radii() : edits;
  }
}
