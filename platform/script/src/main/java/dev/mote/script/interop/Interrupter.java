package dev.mote.script.interop;

import dev.mote.api.Engine;
import dev.mote.api.Interruption;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/** Stops one call into the host, in JavaScript and in the engine, and no call after it. */
public final class Interrupter {
  private static final Duration RETRY_AFTER = Duration.ofMillis(50);

  private final Engine engine;
  private final Context context;
  private volatile boolean requested;
  private volatile boolean running;
  private @Nullable CompletableFuture<?> stopping;

  public Interrupter(Engine engine, Context context) {
    this.engine = engine;
    this.context = context;
  }

  public static Interruption interruption() {
    return new Interruption("interrupted");
  }

  public synchronized void request() {
    requested = true;
    engine.interrupt();
    if (running && stopping == null) {
      Thread.Builder thread = Thread.ofPlatform().daemon().name("mote-interrupt");
      stopping = CompletableFuture.runAsync(this::stopJavaScript, thread::start);
    }
  }

  /** It repeats, because a script's {@code finally} block can swallow one interruption. */
  private void stopJavaScript() {
    while (running) {
      try {
        context.interrupt(RETRY_AFTER);
      } catch (TimeoutException stillRunning) {
        Thread.onSpinWait();
      }
    }
  }

  /** Throws if the running call is to stop. */
  public void check() {
    if (requested) {
      throw interruption();
    }
  }

  public synchronized void begin() {
    running = true;
  }

  /** Call it after leaving the context. It tells whether the call was asked to stop. */
  public synchronized boolean end() {
    running = false;
    if (stopping != null) {
      stopping.join();
      stopping = null;
      // GraalJS also sets the thread's own flag, which would break the caller's next read or write.
      Thread.interrupted();
    }
    boolean stopped = requested;
    if (stopped) {
      requested = false;
      engine.clearInterrupt();
    }
    return stopped;
  }
}
