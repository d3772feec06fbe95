package dev.mote.api.expr;

import dev.mote.api.MoteException;
import org.jspecify.annotations.Nullable;

/** Thrown by a script's formula that cannot be built, so that its callback is interpreted. */
public final class NotCompilable extends MoteException {
  private static final long serialVersionUID = 1;

  /** Takes a cause that completes "it runs interpreted, because …", such as "it calls print". */
  public NotCompilable(String cause, @Nullable String place) {
    super(cause, place, null);
  }
}
