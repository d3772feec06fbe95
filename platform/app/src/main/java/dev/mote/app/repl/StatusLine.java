package dev.mote.app.repl;

import dev.mote.app.live.SimulationStatus;
import java.util.Locale;

/** Formats a background run's step, count and rate. */
final class StatusLine {
  private static final long REDRAW_NANOS = 250_000_000;

  private String text = "";
  private long sampledAt;
  private long sampledSteps;

  static String position(SimulationStatus progress) {
    return String.format(
        Locale.ROOT,
        "step %,d, %,d particle%s",
        progress.step(),
        progress.count(),
        progress.count() == 1 ? "" : "s");
  }

  /** Empty unless it is running. */
  String text(SimulationStatus progress, long now) {
    if (!progress.running()) {
      text = "";
    } else if (text.isEmpty()) {
      sample(progress, now, "");
    } else if (now - sampledAt >= REDRAW_NANOS && progress.stepsTaken() > sampledSteps) {
      double rate = (progress.stepsTaken() - sampledSteps) * 1e9 / (now - sampledAt);
      String figure = String.format(Locale.ROOT, rate >= 100 ? "%,.0f" : "%.2f", rate);
      sample(progress, now, ", " + figure + " steps/s");
    }
    return text;
  }

  private void sample(SimulationStatus progress, long now, String rate) {
    text = " running: " + position(progress) + rate + " | :pause or Ctrl-C ";
    sampledAt = now;
    sampledSteps = progress.stepsTaken();
  }
}
