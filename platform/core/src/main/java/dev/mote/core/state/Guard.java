package dev.mote.core.state;

import dev.mote.api.MoteException;
import java.util.concurrent.atomic.AtomicInteger;

/** Says what may be changed now. Each restriction lasts for a {@code try} block. */
public final class Guard {
  /** A restriction in force. It is reused, so entering it allocates nothing. */
  public static final class Scope implements AutoCloseable {
    /** Java callbacks may make queries, and so enter it, from several threads. */
    private final AtomicInteger depth = new AtomicInteger();

    private Scope enter() {
      depth.incrementAndGet();
      return this;
    }

    @Override
    public void close() {
      depth.decrementAndGet();
    }
  }

  private final Scope step = new Scope();
  private final Scope freeze = new Scope();

  /** During a step, no other step, world or checkpoint may be started. */
  public Scope step() {
    return step.enter();
  }

  /** For callbacks that must see the world as their stage began: nothing may be changed by hand. */
  public Scope freeze() {
    return freeze.enter();
  }

  public boolean stepping() {
    return step.depth.get() > 0;
  }

  public boolean frozen() {
    return freeze.depth.get() > 0;
  }

  /** Takes what follows "cannot" in the refusal. */
  public void requireChangeable(String change) {
    if (frozen()) {
      throw new MoteException(
          "cannot " + change + " from a particle callback, a filter or a stage's option");
    }
  }

  /** Takes what comes before "from inside a stage" in the refusal. */
  public void requireIdle(String refusal) {
    if (stepping() || frozen()) {
      throw new MoteException(refusal + " from inside a stage");
    }
  }
}
