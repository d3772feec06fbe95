package dev.mote.core.neighbours.grid;

import dev.mote.api.Field;
import dev.mote.api.Require;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.particles.ParticleFault;
import dev.mote.core.particles.Particles;
import dev.mote.kernel.call.Draws;
import java.util.Arrays;

/**
 * The particles' radii, for stages over contacts. The grid is made for the usual ones, and the
 * larger * giants are found in a tree, so that they do not lengthen everyone's list.
 */
public final class ContactSizes {
  /** A giant is at least this much larger than the largest of the others. */
  private static final double GIANT = 1.5;

  private static final int FEWEST_GIANTS_ALLOWED = 16;
  private static final int MOST_HALVINGS = 20;
  private static final int SKETCH = 256;

  /** No radius but a giant's is above this. */
  public double usual;

  public double largest;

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

  public ContactSizes(PencilGrid grid) {
    giants = new GiantTree(grid);
  }

  /** Follows the radii, and says whether any may have changed. */
  public boolean update(Particles particles, Communicator communicator) {
    if (!communicator.any(
        edits != particles.edits.radii() || membership != particles.edits.membership())) {
      return false;
    }
    edits = particles.edits.radii();
    membership = particles.edits.membership();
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
    largest = communicator.max(largest);
    smallest = 1 / communicator.max(1 / Math.max(smallest, 0));
    usual = largest;

    int most = Math.max(FEWEST_GIANTS_ALLOWED, (int) Math.sqrt((double) particles.rows.total()));
    for (double next = largestBelow(all, count, usual / GIANT, most, communicator);
        next > 0;
        next = largestBelow(all, count, usual / GIANT, most, communicator)) {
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
  public boolean fitTo(
      double[][] points, int dimensions, Particles particles, Communicator communicator) {
    usual = common;
    for (int i = 0;
        i < MOST_HALVINGS
            && smallest <= usual / 2
            && crowding(points, dimensions, particles, communicator) > 1 << dimensions;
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
                  communicator));
    }
    return usual < common;
  }

  /**
   * The mean count in a particle's cell, by a sketch (Alon, Matias and Szegedy 1996), whose sums do
   * not depend on the ranks.
   */
  private double crowding(
      double[][] points, int dimensions, Particles particles, Communicator communicator) {
    Arrays.fill(sketch, 0);
    for (int row = 0; row < particles.count(); row++) {
      long cell = 0;
      for (int axis = 0; axis < dimensions; axis++) {
        cell = Draws.stream(cell, Math.floor(points[axis][row] / (2 * usual)));
      }
      sketch[(int) cell & (SKETCH - 1)] += (cell >> 63) | 1;
    }
    communicator.sum(sketch);
    double squares = 0;
    for (long sum : sketch) {
      squares += (double) sum * (double) sum;
    }
    return squares / (double) particles.rows.total();
  }

  /** The largest radius up to a limit, or 0 if more than {@code most} are above the limit. */
  private static double largestBelow(
      double[] all, int count, double limit, int most, Communicator communicator) {
    double largest = 0;
    int above = 0;
    for (int row = 0; row < count && above <= most; row++) {
      above += all[row] > limit ? 1 : 0;
      largest = all[row] <= limit && all[row] > largest ? all[row] : largest;
    }
    long[] allAbove = {above};
    communicator.sum(allAbove);
    return allAbove[0] <= most ? communicator.max(largest) : 0;
  }

  /** The ghosts must have their radii. */
  public void findGiants(Particles particles, double[][] anchors) {
    radii = particles.read(Field.RADIUS);
    giants.build(anchors, radii, usual, largest);
  }
}
