package dev.mote.api;

import org.jspecify.annotations.Nullable;

/** A refusal or a failure, with a message in the user's terms. */
public class MoteException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final @Nullable String place;

  public MoteException(String message) {
    this(message, null, null);
  }

  public MoteException(String message, @Nullable String place, @Nullable Throwable cause) {
    super(message, cause);
    this.place = place;
  }

  /** Where the fault is, as {@code file:line}, if that is known. The message does not repeat it. */
  public @Nullable String place() {
    return place;
  }

  /** The message, led by the place if there is one. */
  public String describe() {
    return place == null ? String.valueOf(getMessage()) : place + ": " + getMessage();
  }
}
