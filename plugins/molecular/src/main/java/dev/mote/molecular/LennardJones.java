package dev.mote.molecular;

import dev.mote.api.Exclusion;
import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The pair potential 4ε((σ/r)¹² − (σ/r)⁶), cut at a range. */
public final class LennardJones implements Behaviour {
  private static final Option<PairValues> EPSILON =
      PairValues.option("epsilon", "the depth of the well", Require::notNegative).withDefault(1);
  private static final Option<PairValues> SIGMA =
      PairValues.option("sigma", "the distance at which the energy is 0", Require::positive)
          .withDefault(1);
  private static final Option<PairValues> RANGE =
      PairValues.option("range", "the distance at which it is cut", Require::positive)
          .withDefault(2.5);
  private static final Option<Boolean> SHIFT =
      Option.flag("shift", "makes the energy 0 at the range").withDefault(false);
  private static final Option<Boolean> TAIL =
      Option.flag("tail", "adds the energy and pressure from beyond the range").withDefault(false);
  private static final Option<String> MIX =
      Option.choice("mix", "the mean of two types' sigmas", "arithmetic", "geometric")
          .withDefault("arithmetic");

  private static final Option<Exclusion> EXCLUDE =
      Option.of(
              "exclude",
              "name of a set of links, or { links, weights }",
              "leaves out or weakens the pairs that links join",
              LennardJones::exclusion)
          .optional();

  private static Exclusion exclusion(String what, Object value) {
    if (value instanceof String links) {
      return new Exclusion(links);
    }
    if (!(value instanceof Map<?, ?> parts)) {
      throw new MoteException(what + " must be the name of a set of links, or { links, weights }");
    }
    List<String> known = List.of("links", "weights");
    for (Object key : parts.keySet()) {
      if (!known.contains(key.toString())) {
        throw Names.unknown(what + " option", key.toString(), known);
      }
    }
    Object weights = parts.get("weights");
    if (!(parts.get("links") instanceof String links)) {
      throw new MoteException(what + ".links must be the name of a set of links");
    } else if (weights == null) {
      return new Exclusion(links);
    } else if (!PairValues.isArray(weights)) {
      throw new MoteException(what + ".weights must be an array of numbers");
    }
    return new Exclusion(
        links,
        PairValues.items(weights).stream()
            .map(weight -> Option.asNumber("each weight in " + what, weight))
            .toList());
  }

  @Override
  public String name() {
    return "lennard-jones";
  }

  @Override
  public String help() {
    return "The Lennard-Jones potential, for one type of atom or a mixture.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(EPSILON, SIGMA, RANGE, SHIFT, TAIL, MIX, EXCLUDE);
  }

  @Override
  public @Nullable Object apply(World world, Options options) {

    if (options.get(SHIFT) && options.get(TAIL)) {
      throw new MoteException(
          "lennard-jones takes shift or tail, not both: the tail completes the unshifted energy");
    }
    LennardJonesMixture mixture =
        new LennardJonesMixture(
            options.get(EPSILON),
            options.get(SIGMA),
            options.get(RANGE),
            options.get(MIX).equals("geometric"));
    // The engine can shift only at the stage's one range.
    boolean shiftsEachPair = options.get(SHIFT) && !mixture.hasOneRange();
    StageSpec spec =
        StageSpec.of(StageKind.POTENTIAL, name())
            .withRange(mixture.longestRange())
            .withShift(options.get(SHIFT) && !shiftsEachPair);
    spec = options.find(EXCLUDE).map(spec::withExclude).orElse(spec);
    world.define(
        options.get(TAIL) ? spec.withContribution(() -> mixture.tail(world)) : spec,
        Rule.ofLaw((r, p, q) -> mixture.energy(r, p, q, shiftsEachPair)));
    return null;
  }
}
