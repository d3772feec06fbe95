package dev.mote.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.app.cli.MoteCommand;
import dev.mote.app.process.StopRequest;
import dev.mote.app.process.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A command line that opens a viewer, and goes on in the background while a test steers it. */
final class ViewedCommand implements AutoCloseable {
  private static final Pattern ADDRESS = Pattern.compile("viewer: (\\S+)\\R");
  private static final Duration PATIENCE = Duration.ofSeconds(45);

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final PipedOutputStream keys = new PipedOutputStream();
  private final StopRequest stop = new StopRequest();
  private final CompletableFuture<Integer> status;

  ViewedCommand(String... arguments) throws IOException {
    Terminal terminal = new Terminal(new PipedInputStream(keys), out, err, false);
    status =
        CompletableFuture.supplyAsync(
            () -> MoteCommand.execute(terminal, stop, arguments),
            Thread.ofPlatform().daemon()::start);
  }

  static void await(BooleanSupplier condition, Supplier<String> instead) {
    long end = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() > end) {
        throw new AssertionError("waited in vain, and saw: " + instead.get());
      }
      LockSupport.parkNanos(10_000_000);
    }
  }

  void awaitText(String text) {
    await(() -> (out() + err()).contains(text), () -> out() + err());
  }

  URI address() {
    await(() -> status.isDone() || ADDRESS.matcher(out() + err()).find(), this::err);
    Matcher line = ADDRESS.matcher(out() + err());
    if (!line.find()) {
      throw new AssertionError("no viewer opened: " + err());
    }
    return URI.create(line.group(1));
  }

  void type(String line) throws IOException {
    keys.write((line + "\n").getBytes(UTF_8));
    keys.flush();
  }

  String out() {
    return out.toString(UTF_8);
  }

  String err() {
    return err.toString(UTF_8);
  }

  /** Waits for the exit status. */
  int status() {
    await(status::isDone, this::err);
    return status.join();
  }

  /** Presses Ctrl-C, and waits for the exit status. */
  int interrupt() {
    stop.make();
    return status();
  }

  @Override
  public void close() throws IOException {
    keys.close();
    var _ = interrupt();
  }
}
