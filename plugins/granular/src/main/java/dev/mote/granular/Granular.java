package dev.mote.granular;

import dev.mote.api.Field;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** The behaviour {@code granular}: solid spheres that touch, slide, roll and stick. */
public final class Granular implements Behaviour {
  static final Option<String> MODEL =
      Option.choice("model", "the law of the normal spring", "hertz", "hooke").withDefault("hertz");
  static final Option<Double> YOUNGS =
      Option.number("youngs", "Young's modulus, which hertz needs", Require::positive).optional();
  static final Option<Double> POISSON =
      Option.number("poisson", "Poisson's ratio for hertz; 0.3 by default", between(0, 0.5))
          .optional();
  static final Option<Double> STIFFNESS =
      Option.number(
              "stiffness",
              "the force for each unit of overlap, which hooke needs",
              Require::positive)
          .optional();
  static final Option<Coefficient> RESTITUTION =
      Coefficient.option(
              "restitution",
              "the share of their closing speed with which two part",
              between(0.01, 1))
          .withDefault(1);
  static final Option<Coefficient> FRICTION =
      Coefficient.option(
              "friction", "Coulomb's coefficient of sliding friction", Require::notNegative)
          .withDefault(0);
  static final Option<Coefficient> ROLLING =
      Coefficient.option("rolling", "the coefficient of rolling friction", Require::notNegative)
          .withDefault(0);
  static final Option<Coefficient> COHESION =
      Coefficient.option(
              "cohesion", "the surface energy, for each unit of area", Require::notNegative)
          .withDefault(0);
  static final Option<Double> TANGENTIAL_DAMPING =
      Option.number(
              "tangentialDamping",
              "the damping of sliding and rolling, over the normal one",
              between(0, 1))
          .withDefault(0.5);
  static final Option<Long> WALL_TYPE =
      Option.count("wallType", "the walls' type in the matrices; by default each grain's own")
          .optional();

  private static ToDoubleBiFunction<String, Double> between(double least, double most) {
    return (what, value) -> {
      if (!(value >= least && value <= most)) {
        throw Require.refusal(
            what, "from " + Require.text(least) + " to " + Require.text(most), value);
      }
      return value;
    };
  }

  @Override
  public String name() {
    return "granular";
  }

  @Override
  public String help() {
    return "Grains that spin, with friction that holds, among themselves and against walls.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(
        MODEL,
        YOUNGS,
        POISSON,
        STIFFNESS,
        RESTITUTION,
        FRICTION,
        ROLLING,
        COHESION,
        TANGENTIAL_DAMPING,
        WALL_TYPE);
  }

  @Override
  public @Nullable Object apply(World world, Options options) {
    GrainMaterial material = GrainMaterial.of(options);
    GrainSpin spin = new GrainSpin(world);
    world.define(
        beforeMove(world, StageKind.EVERY, "granular-check"),
        new Rule.Task(new GrainWarnings(world, material), false));
    StageSpec grains = contacts(world, "granular", material).withVirial(true);
    if (material.turnsGrains()) {
      world.define(beforeMove(world, StageKind.EACH, "granular-spin"), Rule.of(spin::advance));
      for (Field torque : spin.torques()) {
        grains = grains.withReset(torque, 0);
      }
    }
    world.define(
        grains, new Rule.Compiled(code -> new GrainContact(code, material, spin, false).record()));
    StageSpec walls = contacts(world, "granular-walls", material).withWalls(true);
    world.define(
        walls.withWallSpin(spin.omegas()),
        new Rule.Compiled(code -> new GrainContact(code, material, spin, true).record()));
    return null;
  }

  private static StageSpec contacts(World world, String name, GrainMaterial material) {
    StageSpec spec = StageSpec.of(StageKind.PAIR_FORCE, name).withContact();
    return material.turnsGrains()
        ? spec.withMemory(GrainContact.memory(material, world.dimensions()))
        : spec;
  }

  private static StageSpec beforeMove(World world, StageKind kind, String name) {
    StageSpec spec = StageSpec.of(kind, name);
    return world.stages().stream().map(Stage::name).anyMatch("move"::equals)
        ? spec.withBefore("move")
        : spec;
  }
}
