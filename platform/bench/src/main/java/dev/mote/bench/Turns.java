package dev.mote.bench;

import dev.mote.script.ScriptHost;
import java.util.stream.DoubleStream;

/** Times two worlds in alternating batches, which spreads the machine's noise over both. */
final class Turns {
  static final int STEPS = 100;

  private Turns() {}

  /** How many times as fast {@code measured} steps as {@code baseline}, after both warm up. */
  static Spread speedRatio(ScriptHost measured, ScriptHost baseline, int repeats) {
    baseline.step(2 * STEPS);
    measured.step(2 * STEPS);
    return Spread.of(
        DoubleStream.generate(() -> seconds(baseline) / seconds(measured)).limit(repeats));
  }

  private static double seconds(ScriptHost host) {
    long start = System.nanoTime();
    host.step(STEPS);
    return (double) (System.nanoTime() - start) / 1e9;
  }
}
