package dev.mote.core.state;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the user of what is allowed, but probably wrong. A place is {@code file:line}. */
public final class Warnings {
  private final Consumer<String> listener;
  private final Set<String> given = new HashSet<>();

  public Warnings(Consumer<String> listener) {
    this.listener = listener;
  }

  public void warn(@Nullable String place, String warning) {
    listener.accept(place == null ? warning : place + ": " + warning);
  }

  /** For what may be met again and again, such as the same line in a new closure. */
  public synchronized void warnOnce(@Nullable String place, String warning) {
    if (given.add(place + warning)) {
      warn(place, warning);
    }
  }
}
