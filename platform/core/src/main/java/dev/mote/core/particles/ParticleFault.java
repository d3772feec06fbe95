package dev.mote.core.particles;

import dev.mote.api.MoteException;

/** Carries a failure, with the particle at which it happened, up to the step that reports it. */
public final class ParticleFault extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final long id;
  private final Throwable reason;

  public ParticleFault(long id, Throwable reason) {
    super(null, reason, false, false);
    this.id = id;
    this.reason = reason;
  }

  public ParticleFault(long id, String reason) {
    this(id, new MoteException(reason));
  }

  public long id() {
    return id;
  }

  public Throwable reason() {
    return reason;
  }
}
