package dev.mote.app.run;

import dev.mote.api.World;
import dev.mote.app.process.Terminal;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Shows on the status line how far a run is, its rate and the time left. */
public final class ProgressBar implements RunObserver {
  public static final long REDRAW_NANOS = 200_000_000;
  private static final int WIDTH = 20;

  /** The newest interval's weight in the rate, which changes as the JIT warms and scenes grow. */
  private static final double SMOOTHING = 0.25;

  private final Terminal terminal;
  private final LongSupplier nanoClock;
  private long drawnAt;
  private long drawnStep;
  private double rate;

  public ProgressBar(Terminal terminal, LongSupplier nanoClock) {
    this.terminal = terminal;
    this.nanoClock = nanoClock;
  }

  @Override
  public void started(World world) {
    drawnAt = nanoClock.getAsLong();
    drawnStep = world.stepNumber();
  }

  @Override
  public boolean isDue(World world) {
    return nanoClock.getAsLong() - drawnAt >= REDRAW_NANOS;
  }

  @Override
  public void stepped(World world) {
    long now = nanoClock.getAsLong();
    if (now - drawnAt < REDRAW_NANOS) {
      return;
    }
    long step = world.stepNumber();
    double latest = (step - drawnStep) * 1e9 / (now - drawnAt);
    rate = rate == 0 ? latest : rate + SMOOTHING * (latest - rate);
    drawnAt = now;
    drawnStep = step;
    terminal.showStatus(line(step, Math.max(step, world.options().steps()), rate, "steps"));
  }

  /** The time left is shown once there is a rate to tell it from. */
  public static String line(long done, long all, double rate, String unit) {
    int filled = (int) (WIDTH * done / Math.max(1, all));
    String bar = "#".repeat(filled) + "-".repeat(WIDTH - filled);
    String count = String.format(Locale.ROOT, "[%s] %,d/%,d", bar, done, all);
    if (rate == 0) {
      return count;
    }
    long secondsLeft = (long) Math.ceil((all - done) / rate);
    return String.format(
        Locale.ROOT,
        "%s  %s %s/s  %d:%02d:%02d left",
        count,
        RunSummary.figure(rate),
        unit,
        secondsLeft / 3600,
        secondsLeft / 60 % 60,
        secondsLeft % 60);
  }
}
