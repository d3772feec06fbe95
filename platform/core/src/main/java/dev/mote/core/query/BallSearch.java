package dev.mote.core.query;

import dev.mote.api.Box;
import dev.mote.core.state.Growth;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** One thread's search for the entries in a ball, or in its images across wrapped edges. */
final class BallSearch {

  private final IntArrayList stretches = new IntArrayList();
  private final double[] centre = new double[3];
  private final double[] low = new double[3];
  private final double[] high = new double[3];
  private int balls;
  private boolean gaveUp;

  /** Kept only so that the reads that warm the cache are not optimised away. */
  double touched;

  /** The first {@link #length} of these were found. */
  int[] entries = new int[256];

  int length;

  /**
   * Finds each entry within the radius once, and perhaps a few that are just beyond it. Returns
   * false if it gave up.
   */
  boolean run(Entries among, Box box, PointProbe probe, double radius) {
    length = 0;
    balls = 0;
    gaveUp = false;
    centre[2] = 0;
    images(among, box, probe, probe.generous(radius), box.dimensions() - 1);
    if (balls > 1) {
      Arrays.sort(entries, 0, length);
      int all = length;
      length = 0;
      for (int i = 0; i < all; i++) {
        if (length == 0 || entries[i] != entries[length - 1]) {
          entries[length++] = entries[i];
        }
      }
    }
    return !gaveUp;
  }

  private void images(Entries among, Box box, PointProbe probe, double radius, int axis) {
    double at = probe.inside(axis);
    int first = box.wraps(axis) && at + radius >= box.max(axis) ? -1 : 0;
    int last = box.wraps(axis) && at - radius <= box.origin(axis) ? 1 : 0;
    for (int image = first; image <= last; image++) {
      centre[axis] = at + image * box.size(axis);
      low[axis] = centre[axis] - radius;
      high[axis] = centre[axis] + radius;
      if (axis > 0) {
        images(among, box, probe, radius, axis - 1);
      } else {
        ball(among, radius * radius);
      }
    }
  }

  private void ball(Entries among, double limit) {
    balls++;
    stretches.clear();
    gaveUp |= !among.listStretches(low, high, stretches);
    if (gaveUp) {
      return;
    }
    // Touching every stretch first lets their cache misses overlap.
    int most = length;
    double sum = 0;
    for (int i = 0; i < stretches.size(); i += 2) {
      int first = Math.min(stretches.getInt(i), among.rows.length - 1);
      sum += among.rows[first];
      for (int entry = first; entry < stretches.getInt(i + 1); entry += 2) {
        sum += among.coordinate(entry, 0);
      }
      most += stretches.getInt(i + 1) - stretches.getInt(i);
    }
    touched = sum;
    if (entries.length < most) {
      entries = Arrays.copyOf(entries, Growth.roomy(most));
    }
    for (int i = 0; i < stretches.size(); i += 2) {
      length = scan(among, stretches.getInt(i), stretches.getInt(i + 1), limit);
    }
  }

  private int scan(Entries among, int from, int to, double limit) {
    double x = centre[0];
    double y = centre[1];
    double z = centre[2];
    int[] found = entries;
    int count = length;
    // Squares order as their bits do, which gives a comparison with no branch to mispredict.
    long beyond = Double.doubleToRawLongBits(limit) + 1;
    for (int entry = from; entry < to; entry++) {
      double dx = among.coordinate(entry, 0) - x;
      double dy = among.coordinate(entry, 1) - y;
      double dz = among.coordinate(entry, 2) - z;
      found[count] = entry;
      count += (int) ((Double.doubleToRawLongBits(dx * dx + dy * dy + dz * dz) - beyond) >>> 63);
    }
    return count;
  }
}
