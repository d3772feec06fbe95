package dev.mote.app.sweep;

import java.util.Optional;

/** Does single runs, from several threads at once. */
public interface Runner {
  /** Empty if it was stopped. A failure is a result too, and is not thrown. */
  Optional<Result> run(Point point);

  /** Stops the runs under way, and any that follow. */
  void stop();

  boolean stopped();
}
