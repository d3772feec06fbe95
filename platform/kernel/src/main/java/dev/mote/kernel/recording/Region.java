package dev.mote.kernel.recording;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run of steps: the whole formula, a branch, a block or a loop. */
public final class Region {
  public final boolean repeats;
  public final List<Step> steps = new ArrayList<>();

  /** The variables that are set at any depth inside. */
  public final BitSet assigned = new BitSet();

  final @Nullable Region parent;

  /** The innermost loop that it is or lies in, or else the whole formula. */
  final Region round;

  final int depth;
  boolean closed;

  Region(@Nullable Region parent, boolean repeats) {
    this.parent = parent;
    this.repeats = repeats;
    this.round = parent == null || repeats ? this : parent.round;
    this.depth = parent == null ? 0 : parent.depth + 1;
  }
}
