package dev.mote.molecular;

import dev.mote.api.Require;
import dev.mote.api.World;

/**
 * A Nosé-Hoover chain (Martyna, Klein and Tuckerman 1992), split symmetrically in time. The first
 * link has the mass freedom·T·damping², and the others T·damping².
 */
final class NoseHooverChain {
  static final int LENGTH = 3;
  private static final int MOST_PARTS = 1000;

  private final double[] rates;
  private final double freedom;
  private final double damping;

  /** Takes each link's rate of friction, which it changes in place. */
  NoseHooverChain(double[] rates, double freedom, double damping) {
    this.rates = rates;
    this.freedom = freedom;
    this.damping = damping;
  }

  /** Refuses a damping that is shorter than a step. */
  static double requireResolved(World world, String option, double damping) {
    double dt = world.options().dt();
    if (damping < dt) {
      throw Require.refusal(option, "a time of at least dt, " + Require.text(dt), damping);
    }
    return damping;
  }

  /**
   * Advances by dt, and gives the factor for the velocities.
   *
   * @param ratio the present temperature over the one to hold
   */
  double advance(double ratio, double dt) {
    // Far from equilibrium, the second link's rate reaches about √(freedom·ratio) / damping.
    double fastest = Math.sqrt(freedom * Math.max(1, ratio)) / damping;
    int parts = Math.clamp((long) Math.ceil(8 * dt * fastest), 1, MOST_PARTS);
    double part = dt / parts;
    double scale = 1;
    for (int i = 0; i < parts; i++) {
      for (int link = LENGTH - 1; link >= 0; link--) {
        push(link, ratio * scale * scale, part / 2);
      }
      scale *= StrictMath.exp(-rates[0] * part);
      for (int link = 0; link < LENGTH; link++) {
        push(link, ratio * scale * scale, part / 2);
      }
    }
    return scale;
  }

  private void push(int link, double ratio, double time) {
    double stiffness = 1 / (damping * damping);
    double drive =
        link == 0
            ? (ratio - 1) * stiffness
            : (link == 1 ? freedom : 1) * rates[link - 1] * rates[link - 1] - stiffness;
    double kept = link == LENGTH - 1 ? 1 : StrictMath.exp(-rates[link + 1] * time / 2);
    rates[link] = (rates[link] * kept + drive * time) * kept;
  }
}
