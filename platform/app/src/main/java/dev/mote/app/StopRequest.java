package dev.mote.app;

import org.jspecify.annotations.Nullable;

/** Carries the user's wish to stop from any thread to the one that runs the script. */
final class StopRequest {
  private volatile boolean made;
  private @Nullable Runnable interrupt;

  synchronized void make() {
    made = true;
    if (interrupt != null) {
      interrupt.run();
    }
  }

  boolean made() {
    return made;
  }

  /** Says how to break into the work that is about to start. */
  synchronized void attach(Runnable interrupt) {
    this.interrupt = interrupt;
  }

  /** Once this returns, no interrupt is on its way and none follows. */
  synchronized void detach() {
    interrupt = null;
  }
}
