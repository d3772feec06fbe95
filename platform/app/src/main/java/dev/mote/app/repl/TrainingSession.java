package dev.mote.app.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.Engine;
import dev.mote.app.plugins.PluginSources;
import dev.mote.core.Mote;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** A short session on a hidden terminal, so that the start-up cache gets its classes. */
public final class TrainingSession {
  private static final Duration TIMEOUT = Duration.ofSeconds(20);
  private static final String KEYS =
      Repl.FIRST_LINES + ":run\nparticles()\n:show\n:stages\n:help add\n:pause\n:quit\n";

  private TrainingSession() {}

  /** Whatever goes wrong only leaves the cache smaller. */
  public static void perform() {
    try {
      var _ = Thread.ofPlatform().daemon().start(TrainingSession::typeEntries).join(TIMEOUT);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private static void typeEntries() {
    try (PipedOutputStream keyboard = new PipedOutputStream()) {
      // With no terminal to find, this still goes through the search for one.
      TerminalBuilder.builder().system(true).dumb(true).graphemeCluster(false).build().close();
      Terminal terminal =
          TerminalBuilder.builder()
              .system(false)
              .streams(new PipedInputStream(keyboard), OutputStream.nullOutputStream())
              .type("xterm-256color")
              .size(Size.of(80, 24))
              .graphemeCluster(false)
              .build();
      var _ = terminal.enterRawMode();
      keyboard.write(KEYS.getBytes(UTF_8));
      keyboard.flush();
      try (ReplConsole console = new PromptConsole(terminal);
          Repl repl =
              new Repl(
                  console,
                  () -> Mote.engine(Engine.Settings.defaults()),
                  PluginSources.bundledOnly(),
                  String::valueOf,
                  _ -> {})) {
        repl.run(Optional.empty());
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
