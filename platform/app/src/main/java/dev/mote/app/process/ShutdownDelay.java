package dev.mote.app.process;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Until it is closed, turns Ctrl-C and SIGTERM into a request to stop, and keeps the JVM alive
 * while the command finishes. The JVM then exits with 128 plus the signal's number.
 */
public final class ShutdownDelay implements AutoCloseable {
  /** A command that does not answer must not make the process unstoppable. */
  private static final long TIMEOUT_SECONDS = 15;

  private final CountDownLatch finished = new CountDownLatch(1);

  public ShutdownDelay(StopRequest stop) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> delay(stop), "mote-shutdown"));
  }

  private void delay(StopRequest stop) {
    if (finished.getCount() == 0) {
      return;
    }
    // Interrupting a script waits for it, so that too must fall within the timeout.
    Thread.ofPlatform().daemon().name("mote-stop").start(stop::make);
    try {
      if (!finished.await(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
        System.err.println("error: the run did not stop in time, and was cut off");
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    finished.countDown();
  }
}
