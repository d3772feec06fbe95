package dev.mote.app.live;

import dev.mote.api.Require;

/** Says when the next background step is due. Times are in seconds, on any one clock. */
final class StepRateLimit {
  /** Steps may catch up on this much lateness, in seconds, since a thread sleeps too long. */
  private static final double MOST_LATENESS = 0.02;

  private double stepsPerSecond = Double.POSITIVE_INFINITY;
  private double lastDue = Double.NEGATIVE_INFINITY;

  double stepsPerSecond() {
    return stepsPerSecond;
  }

  void set(double stepsPerSecond) {
    if (!(stepsPerSecond > 0)) {
      throw Require.refusal("the pace", "above 0", stepsPerSecond);
    }
    this.stepsPerSecond = stepsPerSecond;
  }

  /** Zero once the step is due. */
  double delay(double now) {
    return Math.max(0, nextDue() - now);
  }

  void stepBegins(double now) {
    lastDue = Math.clamp(nextDue(), now - MOST_LATENESS, now);
  }

  private double nextDue() {
    return lastDue + Math.min(1 / stepsPerSecond, Double.MAX_VALUE);
  }
}
