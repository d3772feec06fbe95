package dev.mote.kernel.call;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import java.util.List;
import java.util.Map;

/**
 * What a callback may change, and what its value means. This is apart from what it iterates over,
 * and from when it runs.
 *
 * @param kind the public kind, which words the refusals
 * @param removes whether it may delete p
 * @param adds whether it may ask for new particles
 * @param ownDraws whether the two sides of a pair draw different random numbers
 * @param memory the first values of what p keeps about q, in the order of their slots
 * @param weighted whether a law is multiplied by each pair's {@link EntrySlots#WEIGHT}
 */
public record Effects(
    StageKind kind,
    Result result,
    boolean removes,
    boolean adds,
    boolean ownDraws,
    Map<String, Double> memory,
    boolean weighted) {
  /** The meaning of the value that a callback gives. */
  public enum Result {
    IGNORED,
    /** Anything but 0 deletes p. */
    REMOVAL,
    /** Anything but 0 emits an {@link Output.Candidate}. */
    CANDIDATE,
    /** A term of a sum, which goes to {@link Slots#ENERGY}. */
    TERM,
    /** A cell's new value, which goes to {@link Slots#ENERGY}. */
    VALUE,
    /** The force along the line from q to p. */
    FORCE,
    /** The energy of the pair, the particle or the link. */
    ENERGY
  }

  public static Effects of(StageSpec spec) {
    StageKind kind = spec.kind();
    Result result =
        switch (kind) {
          case CULL -> Result.REMOVAL;
          case WHERE -> Result.CANDIDATE;
          case TOTAL -> Result.TERM;
          case EACH_CELL -> Result.VALUE;
          case REPEL -> Result.FORCE;
          case POTENTIAL, ONE_BODY, ANGLE, DIHEDRAL -> Result.ENERGY;
          default -> Result.IGNORED;
        };
    boolean removes =
        List.of(StageKind.EACH, StageKind.EACH_PAIR, StageKind.MATCH, StageKind.CULL)
            .contains(kind);
    boolean weighted = spec.exclude() != null && spec.exclude().scales();
    return new Effects(
        kind, result, removes, kind == StageKind.EACH, spec.ownDraws(), spec.memory(), weighted);
  }

  /**
   * Whether it may change anything besides p, such as a grid. The others may be called any number
   * of times.
   */
  public boolean reports() {
    return result == Result.IGNORED || result == Result.REMOVAL || result == Result.VALUE;
  }

  /** Takes what follows "cannot" in the refusal. */
  public void checkReport(String change) {
    if (!reports()) {
      throw new MoteException(kind.word() + " only returns a value, and cannot " + change);
    }
  }

  /** Whether it adds to the forces. */
  public boolean isForce() {
    return kind.isForce();
  }

  /** Whether it only gives a number, from which the force follows. */
  public boolean isLaw() {
    return result == Result.FORCE || result == Result.ENERGY;
  }

  /** The place of a number in the pair's memory. An unknown name is refused. */
  public int memoryIndex(String name) {
    List<String> names = List.copyOf(memory.keySet());
    if (!names.contains(name)) {
      throw Names.unknown("memory number", name, names);
    }
    return names.indexOf(name);
  }

  /** What a wall's push changes: p's force, or in an action its velocity. */
  public Field pushed(int axis) {
    return kind.isForce() ? Field.force(axis) : Field.velocity(axis);
  }
}
