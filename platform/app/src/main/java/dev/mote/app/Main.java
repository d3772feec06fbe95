package dev.mote.app;

import dev.mote.app.cli.MoteCommand;
import dev.mote.app.process.ShutdownDelay;
import dev.mote.app.process.StopRequest;
import dev.mote.app.process.Terminal;
import dev.mote.app.repl.TrainingSession;
import java.util.Locale;

/** Prepares the process, and runs its command line. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    // Messages are in English and files have one syntax, a plugin's too, whatever the user's
    // locale.
    Locale.setDefault(Locale.ROOT);
    VectorModule.load();
    Terminal terminal = Terminal.ofProcess();
    StopRequest stop = new StopRequest();
    int status;
    try (var _ = new ShutdownDelay(stop)) {
      status = MoteCommand.execute(terminal, stop, arguments);
    }
    if (Boolean.getBoolean("mote.training")) {
      TrainingSession.perform();
    }
    System.exit(status);
  }
}
