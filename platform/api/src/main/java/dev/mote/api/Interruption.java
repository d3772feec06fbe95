package dev.mote.api;

/** Thrown when the user stops a run. The world is as after the last whole step. */
public final class Interruption extends MoteException {
  private static final long serialVersionUID = 1;

  public Interruption(String message) {
    super(message);
  }
}
