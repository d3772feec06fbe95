package dev.mote.viewer;

import dev.mote.api.MoteException;
import java.net.URI;
import java.util.OptionalInt;

/** Serves the page that shows a run. */
public final class Viewer implements AutoCloseable {
  private Viewer() {}

  public static Viewer start(Controls controls, String title, OptionalInt port) {
    throw new MoteException("the viewer has no server yet");
  }

  public URI address() {
    throw new MoteException("the viewer has no server yet");
  }

  @Override
  public void close() {}
}
