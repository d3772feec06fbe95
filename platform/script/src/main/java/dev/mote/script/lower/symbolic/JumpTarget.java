package dev.mote.script.lower.symbolic;

import org.jspecify.annotations.Nullable;

/** A point that paths jump to: the end of a function, loop, turn, label or optional chain. */
public final class JumpTarget {
  /** Identifies the run-time loop that it is in, if any. */
  public final @Nullable Object loop;

  public JumpTarget(@Nullable Object loop) {
    this.loop = loop;
  }
}
