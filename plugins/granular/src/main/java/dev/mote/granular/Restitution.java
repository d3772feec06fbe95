package dev.mote.granular;

/**
 * Finds the damping that gives a restitution. The usual formula lets the dashpot pull as two grains
 * part. Here it cannot, so the collision is integrated, in units that make the mass, the closing
 * speed and the spring's constant 1. The answer is the same at any speed.
 */
final class Restitution {
  /** Damping that gives less than the least restitution allowed. */
  private static final double MOST_DAMPING = 8;

  private static final int BISECTIONS = 24;
  private static final double TIME_STEP = 0.002;

  private Restitution() {}

  /** The ratio ζ for a dashpot of 2ζ√(mass · stiffness), beside a spring of overlap^exponent. */
  static double dampingRatio(double restitution, double exponent) {
    if (restitution == 1) {
      return 0;
    }
    double low = 0;
    double high = MOST_DAMPING;
    for (int i = 0; i < BISECTIONS; i++) {
      double middle = (low + high) / 2;
      if (partingSpeed(middle, exponent) > restitution) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return (low + high) / 2;
  }

  /** By the midpoint rule. Once the force has fallen to 0, it stays there. */
  private static double partingSpeed(double ratio, double exponent) {
    double dt = TIME_STEP / (1 + ratio);
    double overlap = 0;
    double closing = 1;
    double force = push(overlap, closing, ratio, exponent);
    while (closing > 0 || force > 0) {
      double halfway = closing - force * dt / 2;
      closing -= dt * push(overlap + closing * dt / 2, halfway, ratio, exponent);
      overlap += dt * halfway;
      force = push(overlap, closing, ratio, exponent);
    }
    return -closing;
  }

  private static double push(double overlap, double closing, double ratio, double exponent) {
    double secant = StrictMath.pow(Math.max(overlap, 0), exponent - 1);
    return Math.max(0, secant * overlap + 2 * ratio * Math.sqrt(exponent * secant) * closing);
  }
}
