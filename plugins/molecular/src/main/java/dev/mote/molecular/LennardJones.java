package dev.mote.molecular;

import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pair potential 4ε((σ/r)¹² − (σ/r)⁶), cut at a range. */
public final class LennardJones implements Behaviour {
  private static final Option<PairValues> EPSILON =
      PairValues.option("epsilon", "the depth of the well", Require::notNegative).withDefault(1);
  private static final Option<PairValues> SIGMA =
      PairValues.option("sigma", "the distance at which the energy is 0", Require::positive)
          .withDefault(1);
  private static final Option<Double> RANGE =
      Option.number("range", "the distance at which it is cut", Require::positive).withDefault(2.5);
  private static final Option<Boolean> SHIFT =
      Option.flag("shift", "makes the energy 0 at the range").withDefault(false);
  private static final Option<Boolean> TAIL =
      Option.flag("tail", "adds the energy and pressure from beyond the range").withDefault(false);
  private static final Option<String> MIX =
      Option.choice("mix", "the mean of two types' sigmas", "arithmetic", "geometric")
          .withDefault("arithmetic");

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
    return List.of(EPSILON, SIGMA, RANGE, SHIFT, TAIL, MIX);
  }

  @Override
  public @Nullable Object apply(World world, Options options) {
    double range = options.get(RANGE);
    if (options.get(SHIFT) && options.get(TAIL)) {
      throw new MoteException(
          "lennard-jones takes shift or tail, not both: the tail completes the unshifted energy");
    }
    LennardJonesMixture mixture =
        new LennardJonesMixture(
            options.get(EPSILON), options.get(SIGMA), options.get(MIX).equals("geometric"));
    if (range < mixture.smallestSigma()) {
      throw Require.refusal(
          "range, which is a distance and not a multiple of sigma,",
          "at least " + Require.text(mixture.smallestSigma()),
          range);
    }
    StageSpec spec =
        StageSpec.of(StageKind.POTENTIAL, name()).withRange(range).withShift(options.get(SHIFT));
    world.define(
        options.get(TAIL) ? spec.withContribution(() -> mixture.tail(world, range)) : spec,
        Rule.ofLaw(mixture::energy));
    return null;
  }
}
