package dev.mote.viewer;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The requests of a page that its feed has not yet handled. Drags are summed, not queued. */
final class PageInbox {
  /**
   * What is waiting at one moment.
   *
   * @param commanded whether the page has asked for a change
   * @param drawn whether it has drawn its frame
   */
  record Pending(
      boolean commanded, boolean drawn, PageRequest.@Nullable Stir stir, boolean closed) {}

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

  /** Waits for a request, but not beyond a time of {@link System#nanoTime}. */
  synchronized Pending take(long deadline) throws InterruptedException {
    while (!commanded && !drawn && stir == null && !closed && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    Pending pending = new Pending(commanded, drawn, stir, closed);
    commanded = false;
    drawn = false;
    stir = null;
    return pending;
  }
}
