package dev.mote.viewer;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a page has said since its feed last looked. Drags add up, so they never form a queue. */
final class PageInbox {
  /**
   * The news at one moment.
   *
   * @param commanded whether the page has asked for a change
   * @param drawn whether it has drawn its frame
   */
  record News(boolean commanded, boolean drawn, PageRequest.@Nullable Stir stir, boolean closed) {}

  private boolean commanded;
  private boolean drawn;
  private PageRequest.@Nullable Stir stir;
  private boolean closed;

  synchronized void commanded() {
    commanded = true;
    notifyAll();
  }

  synchronized void drawn() {
    drawn = true;
    notifyAll();
  }

  synchronized void stirred(PageRequest.Stir next) {
    stir = stir == null ? next : new PageRequest.Stir(next.pointer(), stir.by().plus(next.by()));
    notifyAll();
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }

  /** Waits for news, but not beyond a time of {@link System#nanoTime}. */
  synchronized News take(long deadline) throws InterruptedException {
    while (!commanded && !drawn && stir == null && !closed && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    News news = new News(commanded, drawn, stir, closed);
    commanded = false;
    drawn = false;
    stir = null;
    return news;
  }
}
