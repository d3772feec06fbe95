package dev.mote.app;

import dev.mote.app.sweep.Point;
import dev.mote.app.sweep.Sweep;
import java.util.Locale;

/** Tells on standard error how a sweep goes, and how it ended. */
final class SweepProgress implements Sweep.Observer {
  private final Terminal terminal;
  private final long began = System.nanoTime();
  private long drawnAt = began;

  SweepProgress(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void failed(Point point, String error) {
    terminal.err().println("error: [" + point.label() + "] " + error);
  }

  @Override
  public void progressed(Sweep.Tally tally) {
    long now = System.nanoTime();
    if (terminal.interactive() && now - drawnAt >= ProgressBar.REDRAW_NANOS) {
      drawnAt = now;
      double rate = (tally.done() - tally.kept()) * 1e9 / (now - began);
      terminal.showStatus(ProgressBar.line(tally.done(), tally.runs(), rate, "runs"));
    }
  }

  void finished(Sweep.Tally tally, boolean interrupted) {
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
