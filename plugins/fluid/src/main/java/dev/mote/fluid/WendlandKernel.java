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
  private final double wallShare;
  private final double wallFade;

  WendlandKernel(double spacing, int dimensions) {
    this.spacing = spacing;
    double all = 0;
    double beyond = 0;
    double beyondSlope = 0;
    int layers = dimensions == 3 ? REACH : 0;
    for (int x = -REACH; x <= REACH; x++) {
      for (int y = -REACH; y <= REACH; y++) {
        for (int z = -layers; z <= layers; z++) {
          double q = Math.min(1, Math.sqrt(x * x + y * y + z * z) / REACH);
          double cube = (1 - q) * (1 - q) * (1 - q);
          double weight = cube * (1 - q) * (1 + 4 * q);
          all += weight;
          if (x > 0) {
            beyond += weight;
            beyondSlope += 20 * cube * x / (REACH * REACH);
          }
        }
      }
    }
    own = 1 / all;
    wallShare = beyond / all;
    wallFade = spacing * 4 * beyond / beyondSlope;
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
   * The share of a flat solid: a quartic which, half a spacing away, has the value and the slope of
   * the lattice sites that it replaces.
   */
  Expr solidShare(Expr distance) {
    Expr nearness = nearness(distance);
    return cube(nearness).mul(nearness).mul(wallShare);
  }

  /** −d solidShare / d distance. */
  Expr solidSlope(Expr distance) {
    return cube(nearness(distance)).mul(4 * wallShare / wallFade);
  }

  private Expr nearness(Expr distance) {
    return distance.max(0).sub(spacing / 2).mul(-1 / wallFade).add(1).max(0);
  }

  private static Expr cube(Expr value) {
    return value.mul(value).mul(value);
  }
}
