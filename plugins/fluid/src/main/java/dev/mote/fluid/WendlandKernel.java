package dev.mote.fluid;

import dev.mote.api.expr.Expr;

/**
 * Wendland's C2 kernel, (1 − q)⁴(1 + 4q), as a share of the rest density. It is scaled so that the
 * shares of a square or cubic lattice add up to exactly 1.
 */
final class WendlandKernel {
  /** The range, in spacings. */
  private static final int REACH = 3;

  private final double spacing;
  private final double own;
  private final double frictionScale;

  /** For the two layers of a lattice that reach a wall: the share of the sites behind the wall. */
  private final double[] wallShares = new double[2];

  /** The same for −d share / d distance. */
  private final double[] wallSlopes = new double[2];

  /** The same for the friction in a uniform shear, in the units of {@link #solidFriction}. */
  private final double[] wallFrictions = new double[2];

  WendlandKernel(double spacing, int dimensions) {
    this.spacing = spacing;
    double all = 0;
    double shear = 0;
    int depth = dimensions == 3 ? REACH : 0;
    for (int x = -REACH; x <= REACH; x++) {
      for (int y = -REACH; y <= REACH; y++) {
        for (int z = -depth; z <= depth; z++) {
          double q = Math.min(1, Math.sqrt(x * x + y * y + z * z) / REACH);
          all += shape(q);
          shear += shape(q) * x * x * y * y;
          for (int layer = 0; layer < Math.min(x, wallShares.length); layer++) {
            wallShares[layer] += shape(q);
            wallFrictions[layer] += shape(q) * x * y * y;
            wallSlopes[layer] += 20 * (1 - q) * (1 - q) * (1 - q) * x / (REACH * range());
          }
        }
      }
    }
    own = 1 / all;
    for (int layer = 0; layer < wallFrictions.length; layer++) {
      wallFrictions[layer] *= 2 * all / (shear * spacing);
    }
    frictionScale = 2 * all / (shear * spacing * spacing * spacing * spacing);
  }

  private static double shape(double q) {
    return (1 - q) * (1 - q) * (1 - q) * (1 - q) * (1 + 4 * q);
  }

  double range() {
    return REACH * spacing;
  }

  /** The smoothing length, h. */
  double length() {
    return range() / 2;
  }

  /** A particle's share in its own density. */
  double own() {
    return own;
  }

  double share(double r) {
    return own * shape(r / range());
  }

  Expr share(Expr r) {
    Expr q = r.mul(1 / range());
    Expr rest = q.neg().add(1);
    return cube(rest).mul(rest).mul(q.mul(4 * own).add(own));
  }

  /** −(d share / dr) / r, which is finite at 0. */
  Expr steepness(Expr r) {
    return cube(r.mul(-1 / range()).add(1)).mul(20 * own / (range() * range()));
  }

  /**
   * The weight of a pair in the viscous acceleration, which is −viscosity · weight · (v · x) x. The
   * usual weight, steepness / r², makes a sheared lattice up to 11% less viscous than it should be.
   */
  Expr friction(Expr r) {
    return share(r).mul(frictionScale);
  }

  /** The distance at which a solid's share ends. */
  double solidRange() {
    return range() - spacing / 2;
  }

  /** The share of a flat solid. For each layer of a lattice it equals that of the missing sites. */
  Expr solidShare(Expr distance) {
    Expr u = nearness(distance);
    return cube(u).mul(u).mul(line(u, 16 * wallShares[1], wallShares[0]));
  }

  /** The slope that goes with {@link #solidShare}, which is exact for the same layers. */
  Expr solidSlope(Expr distance) {
    Expr u = nearness(distance);
    return cube(u).mul(line(u, 8 * wallSlopes[1], wallSlopes[0]));
  }

  /**
   * The area of a surface that rubs on a particle, over the particle's volume. It stands for the
   * {@link #friction} of the missing sites, so that a uniform shear stays uniform up to a wall.
   */
  Expr solidFriction(Expr distance) {
    Expr u = nearness(distance);
    return cube(u).mul(line(u, 8 * wallFrictions[1], wallFrictions[0]));
  }

  /** It is 1 for the first layer, a half for the second, and 0 for the third. */
  private Expr nearness(Expr distance) {
    return distance.sub(solidRange()).mul(-0.5 / spacing);
  }

  private Expr line(Expr u, double atHalf, double atOne) {
    return u.sub(1).mul(2 * own * (atOne - atHalf)).add(own * atOne);
  }

  private static Expr cube(Expr value) {
    return value.mul(value).mul(value);
  }
}
