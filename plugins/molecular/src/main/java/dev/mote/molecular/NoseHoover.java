package dev.mote.molecular;

import dev.mote.api.Columns;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Scales all velocities once a step, by the factor that a {@link NoseHooverChain} gives. */
public final class NoseHoover implements Behaviour {
  private static final Option<DoubleSupplier> TEMPERATURE =
      Option.liveNumber("temperature", "the temperature to hold", Require::positive);
  private static final Option<DoubleSupplier> DAMPING =
      Option.liveNumber("damping", "the time in which the temperature relaxes", Require::positive);

  @Override
  public String name() {
    return "nose-hoover";
  }

  @Override
  public String help() {
    return "Holds a temperature with no randomness, by a Nosé-Hoover chain.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(TEMPERATURE, DAMPING);
  }

  @Override
  public @Nullable Object apply(World world, Options options) {
    DoubleSupplier temperature = options.get(TEMPERATURE);
    DoubleSupplier damping = options.get(DAMPING);
    NoseHooverChain.requireResolved(world, "damping", damping.getAsDouble());
    world.memory(name(), NoseHooverChain.LENGTH);
    world.define(
        StageSpec.of(StageKind.EACH, name()),
        new Rule.OverColumns(
            columns -> step(world, columns, temperature.getAsDouble(), damping.getAsDouble())));
    return null;
  }

  private void step(World world, Columns columns, double temperature, double damping) {
    NoseHooverChain.requireResolved(world, "damping", damping);
    columns.allowSplit();
    ThermalMotion motion = new ThermalMotion(world, name());
    double count = motion.count();
    double twiceKinetic = motion.twiceKinetic();
    double freedom = world.dimensions() * count - motion.restingAxes(count, twiceKinetic);
    // With nothing to scale, the chain would only wind up.
    if (freedom <= 0 || twiceKinetic == 0) {
      return;
    }
    double scale =
        new NoseHooverChain(world.memory(name(), NoseHooverChain.LENGTH), freedom, damping)
            .advance(twiceKinetic / (freedom * temperature), world.options().dt());
    for (int axis = 0; axis < world.dimensions(); axis++) {
      ThermalMotion.scale(columns, axis, scale);
    }
  }
}
