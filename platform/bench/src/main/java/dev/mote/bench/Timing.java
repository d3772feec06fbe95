package dev.mote.bench;

import dev.mote.api.MoteException;

/** One timed run of a scene, with its state after the 200 steps that settle it. */
record Timing(
    String program, double seconds, long steps, long count, double temperature, double pressure) {
  /** Above the fluctuations of these scenes, and below the effect of a wrong law or density. */
  private static final double TEMPERATURE_TOLERANCE = 0.05;

  private static final double PRESSURE_TOLERANCE = 0.25;

  double nanosPerParticleStep() {
    return seconds * 1e9 / steps / count;
  }

  /** A ratio of speeds means nothing unless both programs simulated the same thing. */
  void requireSamePhysics(Timing other) {
    if (!(count == other.count
        && Math.abs(temperature / other.temperature - 1) < TEMPERATURE_TOLERANCE
        && Math.abs(pressure - other.pressure) < PRESSURE_TOLERANCE)) {
      throw new MoteException("the two runs reached different states:\n" + this + "\n" + other);
    }
  }
}
