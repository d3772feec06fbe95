package dev.mote.app.repl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.mote.api.MoteException;
import dev.mote.app.live.Simulation;
import dev.mote.app.repl.editing.ScriptCompleter;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.jline.reader.EndOfFileException;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** A terminal, whose prompt stays live under whatever a background run prints. */
public final class PromptConsole implements ReplConsole {
  private static final String PROMPT = "mote> ";
  private static final long PAINT_MILLIS = 50;
  private static final String GREY = "90";
  private static final String RED = "31";
  private static final String YELLOW = "33";

  private final Terminal terminal;
  private final LineEditor editor;
  private final BatchedOutput batched;
  private final PrintStream out;
  private final boolean colour;
  private final StatusLine status = new StatusLine();
  private final ScheduledExecutorService painter =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("mote-painter").factory());
  private volatile @Nullable Simulation simulation;

  PromptConsole(Terminal terminal) {
    this.terminal = terminal;
    colour =
        System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
            && !terminal.getType().startsWith(Terminal.TYPE_DUMB);
    editor = new LineEditor(terminal, colour);
    batched = new BatchedOutput(editor::printAbove);
    out = new PrintStream(batched, false, UTF_8);
  }

  /** Takes over the process's terminal, and keeps its history in the folder {@code home}. */
  public static PromptConsole open(Path home) {
    Terminal terminal;
    try {
      // Asking a terminal about graphemes waits for its answer, and swallows early typing.
      terminal =
          TerminalBuilder.builder()
              .system(true)
              .dumb(true)
              .encoding(UTF_8)
              .graphemeCluster(false)
              .build();
    } catch (IOException failure) {
      throw new MoteException("cannot use the terminal: " + failure.getMessage(), null, failure);
    }
    Attributes attributes = terminal.getAttributes();
    attributes.setLocalFlag(Attributes.LocalFlag.ECHOCTL, false);
    terminal.setAttributes(attributes);
    PromptConsole console = new PromptConsole(terminal);
    console.editor.keepHistory(home.resolve("history"), console::warn);
    return console;
  }

  @Override
  public void begin(Simulation simulation, CommandTable commands) {
    this.simulation = simulation;
    editor.setCompleter(new ScriptCompleter(new LiveCompletionNames(simulation, commands)));
    // While a line is being read, the editor puts its own handler in place of this one.
    terminal.handle(Terminal.Signal.INT, _ -> simulation.interrupt());
    var _ = painter.scheduleWithFixedDelay(this::paint, PAINT_MILLIS, PAINT_MILLIS, MILLISECONDS);
  }

  private synchronized void paint() {
    batched.deliver();
    Simulation live = simulation;
    if (live != null) {
      editor.showStatus(status.text(live.progress(), System.nanoTime()));
    }
  }

  @Override
  public Optional<String> read() {
    paint();
    Simulation live = simulation;
    boolean wasRunning = live != null && live.progress().running();
    try {
      return Optional.of(editor.readLine(PROMPT));
    } catch (UserInterruptException cancelled) {
      if (live != null && live.progress().running()) {
        live.interrupt();
      } else if (!wasRunning && cancelled.getPartialLine().isEmpty()) {
        note("Ctrl-D or :quit leaves.");
      }
      return Optional.of("");
    } catch (EndOfFileException _) {
      return Optional.empty();
    }
  }

  @Override
  public PrintStream out() {
    return out;
  }

  @Override
  public void note(String text) {
    out.println(tinted(GREY, text));
  }

  @Override
  public void warn(String text) {
    out.println(tinted(YELLOW, "warning: ") + text);
  }

  @Override
  public void error(String text) {
    out.println(tinted(RED, "error: ") + text);
  }

  private String tinted(String code, String text) {
    return colour ? "\033[" + code + "m" + text + "\033[0m" : text;
  }

  @Override
  public boolean interactive() {
    return true;
  }

  @Override
  public boolean colour() {
    return colour;
  }

  @Override
  public int columns() {
    int columns = terminal.getSize().getColumns();
    return columns > 0 ? columns : 80;
  }

  @Override
  public int rows() {
    int rows = terminal.getSize().getRows();
    return rows > 0 ? rows : 24;
  }

  @Override
  public synchronized void close() {
    painter.shutdown();
    simulation = null;
    batched.deliver();
    editor.showStatus("");
    try {
      terminal.close();
    } catch (IOException _) {
      // The terminal has gone, so there is nothing to restore and nobody to tell.
    }
  }
}
