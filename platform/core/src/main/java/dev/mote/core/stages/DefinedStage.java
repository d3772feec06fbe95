package dev.mote.core.stages;

import dev.mote.api.Box;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One definition of a stage, and what it keeps from step to step. */
final class DefinedStage {
  final StageSpec spec;
  final Rule rule;
  final Compilation compilation;

  /** The behaviour that defined it, if one did. */
  final @Nullable Owner owner;

  long nanos;
  long serial;

  /** The fraction of a particle that {@code spawn} still owes. */
  double owed;

  double savedOwed;

  /** The range as it was read for this step. */
  double range;

  /** The lowest id that was left with a force that is not finite, during this step; else 0. */
  long firstBrokenForce;

  DefinedStage(StageSpec spec, Rule rule, @Nullable Owner owner) {
    this.owner = owner;
    this.spec = spec;
    this.rule = rule;
    this.compilation = new Compilation(spec, rule);
    boolean suits =
        switch (rule) {
          case Rule.Task _ -> kind() == StageKind.EVERY;
          case Rule.Integrate _ -> kind() == StageKind.MOVE;
          case Rule.OverColumns _ -> kind() == StageKind.EACH || kind() == StageKind.FORCE;
          default -> kind() != StageKind.EVERY;
        };
    if (!suits) {
      throw new MoteException(
          kind().word() + " cannot take a " + rule.getClass().getSimpleName() + " rule");
    } else if (kind().isPair() && spec.range() == null) {
      throw new MoteException(kind().word() + " '" + name() + "' needs a range");
    } else if (kind() == StageKind.SPAWN && spec.perStep() == null) {
      throw new MoteException("spawn '" + name() + "' needs a perStep");
    }
  }

  String name() {
    return spec.name();
  }

  StageKind kind() {
    return spec.kind();
  }

  double readRange(Box box) {
    return checkRange(Objects.requireNonNull(spec.range()).getAsDouble(), box);
  }

  /** Beyond half a wrapped box, a neighbour would have two images in range. */
  static double checkRange(double range, Box box) {
    Require.positive("range", range);
    for (int axis = 0; axis < box.dimensions(); axis++) {
      if (box.wraps(axis) && range > box.size(axis) / 2) {
        throw new MoteException(
            "range "
                + Require.text(range)
                + " is above half the box, which wraps at "
                + Require.text(box.size(axis))
                + " along "
                + "xyz".charAt(axis));
      }
    }
    return range;
  }
}
