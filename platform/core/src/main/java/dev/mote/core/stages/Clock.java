package dev.mote.core.stages;

import dev.mote.api.Checkpoint;
import dev.mote.api.Require;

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

  public void save(Checkpoint checkpoint) {
    checkpoint.putWholes("clock.counts", step, ticks);
    checkpoint.putNumbers("clock.times", start, dt);
  }

  public Runnable restoring(Checkpoint checkpoint) {
    long[] counts = checkpoint.wholes("clock.counts", 2);
    double[] times = checkpoint.numbers("clock.times", 2);
    Clock saved = new Clock();
    saved.step = Require.count("the step", (double) counts[0]);
    saved.ticks = counts[1];
    saved.start = times[0];
    saved.dt = times[1];
    return () -> copyFrom(saved);
  }

  void copyFrom(Clock other) {
    step = other.step;
    start = other.start;
    ticks = other.ticks;
    dt = other.dt;
  }
}
