package dev.mote.core.space;

import dev.mote.api.Field;
import dev.mote.api.Require;
import dev.mote.core.particles.IntList;
import dev.mote.core.particles.ParticleFault;
import dev.mote.core.particles.Particles;

/**
 * The particles' radii, for stages over contacts. The grid is made for the usual ones, and the few
 * giants are looked after one by one, so that they do not lengthen everyone's list.
 */
final class Sizes {
  /** A giant is at least this much larger than the largest of the others. */
  private static final double GIANT = 1.5;

  private static final int FEWEST_GIANTS_ALLOWED = 16;

  /** No radius but a giant's is above this. */
  double usual;

  double largest;

  /** The sites of the giants, in order. */
  final IntList giants = new IntList();

  double[] radii = {};
  private long edits = -1;
  private long membership = -1;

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
    for (int row = 0; row < count; row++) {
      if (!Double.isFinite(all[row])) {
        throw new ParticleFault(
            particles.id(row), Require.refusal("radius", "a finite number", all[row]));
      }
      largest = all[row] > largest ? all[row] : largest;
    }
    largest = domain.reduceMax(largest);
    usual = largest;
    // Every block looks at every giant, which stays cheap while there are no more than this.
    int most = Math.max(FEWEST_GIANTS_ALLOWED, (int) Math.sqrt((double) particles.total()));
    for (double next = largestBelow(all, count, usual / GIANT, most, domain);
        next > 0;
        next = largestBelow(all, count, usual / GIANT, most, domain)) {
      usual = next;
    }
    return true;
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
  void findGiants(Particles particles, Grid grid) {
    radii = particles.read(Field.RADIUS);
    giants.clear();
    for (int site = 0; largest > usual && site < grid.firstSites[grid.pencils]; site++) {
      if (radii[grid.rows[site]] > usual) {
        giants.add(site);
      }
    }
  }

  /** Takes a reordering, which touches the radii's column, as no change. */
  void reordered(Particles particles, long editsBefore) {
    edits = edits == editsBefore ? particles.edits().radii() : edits;
  }
}
