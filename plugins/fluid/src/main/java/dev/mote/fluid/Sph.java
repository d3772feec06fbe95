package dev.mote.fluid;

import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;

/** The behaviour {@code sph}: a weakly compressible liquid. */
public final class Sph implements Behaviour {
  static final Option<Double> SPACING =
      Option.number("spacing", "the distance between particles at rest", Require::positive);
  static final Option<Double> DENSITY =
      Option.number("density", "the density at rest", Require::positive).withDefault(1000);
  static final Option<Double> SOUND_SPEED =
      Option.number("soundSpeed", "about ten times the fastest flow", Require::positive);
  static final Option<DoubleSupplier> VISCOSITY =
      Option.liveNumber(
              "viscosity", "kinematic; by default enough to calm the noise", Require::notNegative)
          .optional();
  static final Option<DoubleSupplier> GRAVITY =
      Option.liveNumber("gravity", "the acceleration down the y axis", Require::finite)
          .withDefault(9.81);
  static final Option<String> WALLS =
      Option.choice("walls", "whether the liquid slides along solids", "free-slip", "no-slip")
          .withDefault("free-slip");

  @Override
  public String name() {
    return "sph";
  }

  @Override
  public String help() {
    return "A weakly compressible liquid, held by walls and obstacles.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(SPACING, DENSITY, SOUND_SPEED, VISCOSITY, GRAVITY, WALLS);
  }

  @Override
  public Object apply(World world, Options options) {
    Liquid liquid = new Liquid(world, options);
    new SphStages(liquid, options.get(WALLS).equals("no-slip")).define();
    return Map.of("pressureAt", new PressureProbe(liquid));
  }
}
