package dev.mote.kernel.call;

import dev.mote.api.StageKind;

/**
 * What a callback may change, and what its value means. This is apart from what it iterates over,
 * and from when it runs.
 *
 * @param kind the public kind, which words the refusals
 * @param removes whether it may delete p
 * @param adds whether it may ask for new particles
 */
public record Effects(StageKind kind, Result result, boolean removes, boolean adds) {
  /** The meaning of the value that a callback gives. */
  public enum Result {
    IGNORED,
    /** Anything but 0 deletes p. */
    REMOVAL,
    /** Anything but 0 emits an {@link Output.Candidate}. */
    CANDIDATE,
    /** A term of a sum, which goes to {@link Slots#ENERGY}. */
    TERM,
    /** The force along the line from q to p. */
    FORCE,
    /** The pair's energy. */
    ENERGY
  }

  public static Effects of(StageKind kind) {
    return switch (kind) {
      case EACH -> new Effects(kind, Result.IGNORED, true, true);
      case EACH_PAIR, MATCH -> new Effects(kind, Result.IGNORED, true, false);
      case CULL -> new Effects(kind, Result.REMOVAL, true, false);
      case WHERE -> new Effects(kind, Result.CANDIDATE, false, false);
      case TOTAL -> new Effects(kind, Result.TERM, false, false);
      case REPEL -> new Effects(kind, Result.FORCE, false, false);
      case POTENTIAL -> new Effects(kind, Result.ENERGY, false, false);
      case SPAWN, MOVE, EVERY, FORCE, PAIR_FORCE -> new Effects(kind, Result.IGNORED, false, false);
    };
  }

  /** Whether it only gives a number for a pair, from which the force follows. */
  public boolean isLaw() {
    return result == Result.FORCE || result == Result.ENERGY;
  }
}
