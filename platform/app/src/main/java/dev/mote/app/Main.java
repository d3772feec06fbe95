package dev.mote.app;

import dev.mote.app.cli.MoteCommand;
import dev.mote.app.process.ShutdownDelay;
import dev.mote.app.process.StopRequest;
import dev.mote.app.process.Terminal;
import dev.mote.app.repl.TrainingSession;
import java.util.Locale;

/** Prepares the process, and runs its command line. */
public final class Main {
  private static final String VECTOR_MODULE = "jdk.incubator.vector";

  private Main() {}

  public static void main(String[] arguments) {
    // Messages are in English and files have one syntax, a plugin's too, whatever the user's
    // locale.
    Locale.setDefault(Locale.ROOT);
    loadVectorModule();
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

  /**
   * Loads the incubating Vector API into a running JVM, the way the JDK loads its own agents'
   * modules. Naming it in {@code --add-modules} instead would print a warning that no flag
   * silences, and would turn off the linked classes of the ahead-of-time cache.
   *
   * <p>It needs the {@code Add-Exports} line in the manifest of {@code mote.jar}.
   */
  private static void loadVectorModule() {
    // The JDK cannot make a cache from a training run that has loaded a module this way.
    if (Boolean.getBoolean("mote.training")
        || ModuleLayer.boot().findModule(VECTOR_MODULE).isPresent()) {
      return;
    }
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, VECTOR_MODULE);
    } catch (ReflectiveOperationException refused) {
      System.err.println(
          "warning: SIMD is off, since the Vector API did not load; try MOTE_JAVA_OPTS=--add-modules="
              + VECTOR_MODULE);
    }
  }
}
