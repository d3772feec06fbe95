package dev.mote.app.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.MoteException;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.util.Optional;

/** The standard streams in UTF-8, with a status line that gives way to any other text. */
public final class Terminal {
  private static final String ERASE_LINE = "\r\033[K";
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";
  private static final String NO_MEMORY = "out of memory";
  private static final String MEMORY_ADVICE = "; MOTE_JAVA_OPTS=-Xmx... sets the limit";

  private final InputStream in;
  private final PrintStream out;
  private final PrintStream err;
  private final PrintStream statusLine;
  private final boolean interactive;
  private boolean statusShown;
  private volatile boolean muted;
  private volatile boolean stackTraces;
  private volatile Runnable outputFailed = () -> {};

  public Terminal(OutputStream out, OutputStream err, boolean interactive) {
    this(InputStream.nullInputStream(), out, err, interactive);
  }

  public Terminal(InputStream in, OutputStream out, OutputStream err, boolean interactive) {
    this.in = in;
    this.out = new PrintStream(new StatusErasing(out, () -> outputFailed.run()), true, UTF_8);
    this.err = new PrintStream(new StatusErasing(err, () -> {}), true, UTF_8);
    this.statusLine = new PrintStream(err, true, UTF_8);
    this.interactive = interactive;
  }

  /**
   * The launcher sets {@code mote.terminal} to true, to false, or to "console" if it cannot tell.
   */
  public static Terminal ofProcess() {
    String terminal = System.getProperty("mote.terminal", "false");
    return new Terminal(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        terminal.equals("console") ? hasConsole() : Boolean.parseBoolean(terminal));
  }

  public InputStream in() {
    return in;
  }

  /** Whether input and output are both the process's own, and a terminal. */
  public boolean hasKeyboard() {
    return in.equals(System.in) && hasConsole();
  }

  private static boolean hasConsole() {
    return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
  }

  /** Opens a browser, unless these streams only stand in for the process's own. */
  public void browse(URI address) {
    if (in.equals(System.in)) {
      Browser.open(address, this::warn);
    }
  }

  public PrintStream out() {
    return out;
  }

  /** Java ignores SIGPIPE, so nothing else would end a script that prints into a closed pipe. */
  public void whenOutputFails(Runnable action) {
    outputFailed = action;
  }

  public void requireOutputWritten() {
    if (out.checkError()) {
      throw new MoteException("could not write to standard output");
    }
  }

  public PrintStream err() {
    return err;
  }

  /** Whether standard error is a terminal, on which a status line can be redrawn. */
  public boolean interactive() {
    return interactive && !muted;
  }

  /** While muted it drops all text, as every MPI rank but the first does. */
  public void setMuted(boolean muted) {
    this.muted = muted;
  }

  public void warn(String warning) {
    err.println("warning: " + warning);
  }

  /** A failure in the user's terms. */
  public String describe(Throwable failure) {
    if (!stackTraces) {
      return summary(failure);
    }
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return summary(failure) + "\n" + trace.toString().stripTrailing();
  }

  public void setStackTraces(boolean shown) {
    stackTraces = shown;
  }

  private static String summary(Throwable failure) {
    return switch (failure) {
      case MoteException refusal when refusal.describe().contains(NO_MEMORY) ->
          refusal.describe() + MEMORY_ADVICE;
      case MoteException refusal -> refusal.describe();
      case OutOfMemoryError _ -> NO_MEMORY + MEMORY_ADVICE;
      case StackOverflowError _ -> "too much recursion";
      default -> "a fault in mote itself (--debug shows where): " + failure;
    };
  }

  public synchronized void showStatus(String text) {
    // A line that wrapped in a narrow window could not be erased.
    statusLine.print(ERASE_LINE + WRAP_OFF + text + WRAP_ON);
    statusShown = true;
  }

  synchronized void eraseStatus() {
    if (statusShown) {
      statusLine.print(ERASE_LINE);
      statusShown = false;
    }
  }

  private final class StatusErasing extends FilterOutputStream {
    private final Runnable failed;

    StatusErasing(OutputStream target, Runnable failed) {
      super(target);
      this.failed = failed;
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (!muted) {
        eraseStatus();
        try {
          this.out.write(bytes, offset, length);
        } catch (IOException failure) {
          failed.run();
          throw failure;
        }
      }
    }
  }
}
