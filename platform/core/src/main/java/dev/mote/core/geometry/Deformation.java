package dev.mote.core.geometry;

import dev.mote.api.Box;
import dev.mote.core.parallel.Workers;

/**
 * The affine map that takes each point of one box to the same fractional coordinates in another.
 */
public final class Deformation implements Workers.Task {
  private final Workers workers;

  /** The map's matrix less the identity, by row and column. Below the diagonal it is 0. */
  private final double[][] strain = new double[3][3];

  private final double[] origin = new double[3];
  private final double[] shift = new double[3];
  private int dimensions;
  private int axis;
  private double[][] points = {};
  private double[] carried = {};

  public Deformation(Workers workers) {
    this.workers = workers;
  }

  public void set(Box from, Box to) {
    dimensions = from.dimensions();
    for (int index = 0; index < dimensions; index++) {
      origin[index] = from.origin(index);
      shift[index] = to.origin(index) - from.origin(index);
      strain[index][index] = (to.size(index) - from.size(index)) / from.size(index);
    }
    strain[0][1] = (to.xy() - from.xy() - strain[0][0] * from.xy()) / from.size(1);
    if (dimensions == 3) {
      strain[1][2] = (to.yz() - from.yz() - strain[1][1] * from.yz()) / from.size(2);
      strain[0][2] =
          (to.xz() - from.xz() - strain[0][0] * from.xz() - strain[0][1] * from.yz())
              / from.size(2);
    }
  }

  /** Whether any point's coordinate along an axis changes. */
  public boolean moves(int axis) {
    return shift[axis] != 0 || strain[axis][0] != 0 || strain[axis][1] != 0 || strain[axis][2] != 0;
  }

  /**
   * A factor of at least 1 that no length shrinks or grows by more than. It comes from Gershgorin's
   * bounds on the eigenvalues of FᵀF, which are tight for a small stretch or shear.
   */
  public double distortion() {
    double least = 1;
    double most = 1;
    for (int i = 0; i < dimensions; i++) {
      double others = 0;
      for (int j = 0; j < dimensions; j++) {
        others += j == i ? 0 : Math.abs(metric(i, j));
      }
      least = Math.min(least, metric(i, i) - others);
      most = Math.max(most, metric(i, i) + others);
    }
    return least > 0 ? Math.sqrt(Math.max(most, 1 / least)) : Double.POSITIVE_INFINITY;
  }

  private double metric(int i, int j) {
    double sum = 0;
    for (int k = 0; k < dimensions; k++) {
      sum += (strain[k][i] + (k == i ? 1 : 0)) * (strain[k][j] + (k == j ? 1 : 0));
    }
    return sum;
  }

  /**
   * Gives some points their new coordinate along an axis. No axis depends on an earlier one, so the
   * points can be changed in place, from x to z.
   */
  public void carry(int axis, double[][] points, double[] carried, int count) {
    this.axis = axis;
    this.points = points;
    this.carried = carried;
    workers.rows(count, this);
  }

  @Override
  public void run(int worker, int from, int to) {
    double[] own = points[axis];
    double[] out = carried;
    double zero = origin[axis];
    double stretch = strain[axis][axis];
    double moved = shift[axis];
    for (int row = from; row < to; row++) {
      out[row] = own[row] + (moved + stretch * (own[row] - zero));
    }
    for (int later = axis + 1; later < dimensions; later++) {
      if (strain[axis][later] != 0) {
        shear(points[later], origin[later], strain[axis][later], from, to);
      }
    }
  }

  private void shear(double[] across, double zero, double slope, int from, int to) {
    double[] out = carried;
    for (int row = from; row < to; row++) {
      out[row] += slope * (across[row] - zero);
    }
  }
}
