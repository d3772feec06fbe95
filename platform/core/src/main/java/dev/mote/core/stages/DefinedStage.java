package dev.mote.core.stages;

import dev.mote.api.Box;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.core.parallel.ContextLoader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One definition of a stage, and what it keeps from step to step. */
final class DefinedStage {
  final StageSpec spec;
  final Rule rule;
  final Compilation compilation;

  /** The behaviour that defined it, if one did. */
  final @Nullable Owner owner;

  /** The context class loader of the code that defined it, with which its callbacks run. */
  final @Nullable ClassLoader loader = ContextLoader.current();

  /** For {@code match}: the stage that finds its candidates. */
  final @Nullable DefinedStage candidates;

  /** Its links or matched pairs, as they were when it last ran. */
  @Nullable GivenPairs given;

  private @Nullable Guests guests;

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
    this.compilation = new Compilation(spec, rule, loader);
    boolean suits =
        switch (rule) {
          case Rule.Task _ -> kind() == StageKind.EVERY;
          case Rule.Integrate _, Rule.IntegrateWith _ -> kind() == StageKind.MOVE;
          case Rule.OverColumns _ -> kind() == StageKind.EACH || kind() == StageKind.FORCE;
          default -> kind() != StageKind.EVERY;
        };
    if (!suits) {
      throw new MoteException(
          kind().word() + " cannot take a " + rule.getClass().getSimpleName() + " rule");
    } else if (kind().isPair() && ways(spec) != 1) {
      throw new MoteException(
          kind().word()
              + " '"
              + name()
              + (ways(spec) == 0
                  ? "' needs a range, or links"
                  : "' takes a range or links, not both"));
    } else if (spec.shift() && spec.links() != null) {
      throw new MoteException("potential '" + name() + "' cannot be shifted: links have no range");
    } else if (kind() == StageKind.SPAWN && spec.perStep() == null) {
      throw new MoteException("spawn '" + name() + "' needs a perStep");
    }
    candidates = kind() == StageKind.MATCH ? candidatesOf(spec, owner) : null;
  }

  private static int ways(StageSpec spec) {
    return (spec.range() == null ? 0 : 1)
        + (spec.contact() ? 1 : 0)
        + (spec.links() == null ? 0 : 1);
  }

  private static DefinedStage candidatesOf(StageSpec match, @Nullable Owner owner) {
    StageSpec spec =
        StageSpec.of(StageKind.WHERE, match.name() + ".where").withPlace(match.place());
    spec =
        match.range() != null
            ? spec.withRange(match.range())
            : match.links() != null ? spec.withLinks(match.links()) : spec.withContact();
    Rule always = new Rule.Compiled(code -> code.result(code.constant(1)));
    return new DefinedStage(spec, Objects.requireNonNullElse(match.where(), always), owner);
  }

  Guests guests(Scene scene) {
    guests = guests == null ? new Guests(scene) : guests;
    return guests;
  }

  GivenPairs given(Scene scene) {
    given = given == null ? new GivenPairs(scene) : given;
    return given;
  }

  String name() {
    return spec.name();
  }

  StageKind kind() {
    return spec.kind();
  }

  /** The range, or 0 if its pairs are found in another way. */
  double readRange(Box box) {
    ClassLoader outer = ContextLoader.swap(loader);
    try {
      return spec.range() == null ? 0 : checkRange(spec.range().getAsDouble(), box);
    } finally {
      ContextLoader.swap(outer);
    }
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
