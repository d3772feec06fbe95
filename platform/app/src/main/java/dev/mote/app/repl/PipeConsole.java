package dev.mote.app.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.MoteException;
import dev.mote.app.live.Simulation;
import dev.mote.script.host.ReplEvaluator;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Piped input: no prompt, no colour and no remarks. */
public final class PipeConsole implements ReplConsole {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final BufferedReader in;
  private final PrintStream out;
  private final PrintStream err;

  /** A read of standard input cannot be interrupted, but the wait for another thread's can. */
  private final ExecutorService reading =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("mote-input").factory());

  public PipeConsole(InputStream in, PrintStream out, PrintStream err) {
    this.in = new BufferedReader(new InputStreamReader(in, UTF_8));
    this.out = out;
    this.err = err;
  }

  @Override
  public void begin(Simulation simulation, CommandTable commands) {}

  @Override
  public Optional<String> read() {
    try {
      String first = line();
      if (first == null) {
        return Optional.empty();
      }
      String entry = first.startsWith(BYTE_ORDER_MARK) ? first.substring(1) : first;
      while (!CommandTable.isCommand(entry) && ReplEvaluator.isIncomplete(entry)) {
        String more = line();
        if (more == null) {
          break;
        }
        entry = String.join("\n", entry, more);
      }
      return Optional.of(entry);
    } catch (InterruptedException _) {
      return Optional.empty();
    }
  }

  private @Nullable String line() throws InterruptedException {
    try {
      return reading.submit(in::readLine).get();
    } catch (ExecutionException failure) {
      throw new MoteException("could not read standard input", null, failure);
    }
  }

  @Override
  public PrintStream out() {
    return out;
  }

  @Override
  public void note(String text) {}

  @Override
  public void warn(String text) {
    err.println("warning: " + text);
  }

  @Override
  public void error(String text) {
    err.println("error: " + text);
  }

  @Override
  public boolean interactive() {
    return false;
  }

  @Override
  public boolean colour() {
    return false;
  }

  @Override
  public int columns() {
    return 80;
  }

  @Override
  public int rows() {
    return 24;
  }

  @Override
  public void close() {
    reading.shutdownNow();
  }
}
