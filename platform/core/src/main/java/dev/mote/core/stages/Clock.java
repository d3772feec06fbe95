package dev.mote.core.stages;

/** The step number and the time. Time is a product, not a sum, so rounding does not pile up. */
public final class Clock {
  private long step;
  private double start;
  private long ticks;
  private double dt;

  public long step() {
    return step;
  }

  public double time() {
    return start + (double) ticks * dt;
  }

  void beginStep() {
    step++;
  }

  void advance(double by) {
    if (by != dt) {
      start = time();
      ticks = 0;
      dt = by;
    }
    ticks++;
  }

  void copyFrom(Clock other) {
    step = other.step;
    start = other.start;
    ticks = other.ticks;
    dt = other.dt;
  }
}
