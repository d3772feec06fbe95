package dev.mote.bench;

import dev.mote.bench.programs.MedianRange;
import dev.mote.script.host.ScriptHost;
import java.util.stream.DoubleStream;

/** Times two worlds in alternating batches, which spreads the machine's noise over both. */
final class AlternatingTimer {
  static final int STEPS = 100;

  private AlternatingTimer() {}

  /** How many times as fast {@code measured} steps as {@code baseline}, after both warm up. */
  static MedianRange speedRatio(ScriptHost measured, ScriptHost baseline, int repeats) {
    baseline.step(2 * STEPS);
    measured.step(2 * STEPS);
    return MedianRange.of(
        DoubleStream.generate(() -> seconds(baseline) / seconds(measured)).limit(repeats));
  }

  private static double seconds(ScriptHost host) {
    long start = System.nanoTime();
    host.step(STEPS);
    return (double) (System.nanoTime() - start) / 1e9;
  }
}
