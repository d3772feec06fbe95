package dev.mote.app.sweep;

import dev.mote.app.process.Terminal;
import dev.mote.app.run.ProgressBar;
import java.util.Locale;

/** Tells on standard error how a sweep goes, and how it ended. */
public final class SweepProgress {
  private final Terminal terminal;
  private final long began = System.nanoTime();
  private long drawnAt = began;

  public SweepProgress(Terminal terminal) {
    this.terminal = terminal;
  }

  void failed(SweepPoint point, String error) {
    terminal.err().println("error: [" + point.label() + "] " + error);
  }

  /** Called often, also while no run ends. */
  void progressed(ParameterSweep.Tally tally) {
    long now = System.nanoTime();
    if (terminal.interactive() && now - drawnAt >= ProgressBar.REDRAW_NANOS) {
      drawnAt = now;
      double rate = (tally.done() - tally.kept()) * 1e9 / (now - began);
      terminal.showStatus(ProgressBar.line(tally.done(), tally.runs(), rate, "runs"));
    }
  }

  public void finished(ParameterSweep.Tally tally, boolean interrupted) {
    terminal
        .err()
        .printf(
            Locale.ROOT,
            "%s%,d of %,d runs done in %.2f s%s%s%n",
            interrupted ? "interrupted: " : "",
            tally.done(),
            tally.runs(),
            (System.nanoTime() - began) / 1e9,
            tally.kept() > 0 ? ", " + tally.kept() + " kept from before" : "",
            tally.failed() > 0 ? ", " + tally.failed() + " failed" : "");
  }
}
