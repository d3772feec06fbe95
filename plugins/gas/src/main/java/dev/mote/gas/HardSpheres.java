package dev.mote.gas;

import dev.mote.api.Contribution;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Callable;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;

/** Supplies a {@code move} stage in which particles collide exactly. */
public final class HardSpheres implements Behaviour {
  private static final Option<DoubleSupplier> RESTITUTION =
      Option.liveNumber(
              "restitution",
              "the share of their closing speed with which two part",
              HardSpheres::share)
          .withDefault(1);
  private static final Option<Double> CONTACT_TIME =
      Option.number(
              "contactTime", "a collision this soon after another is elastic", Require::positive)
          .withDefault(1e-4);

  @Override
  public String name() {
    return "hard-spheres";
  }

  @Override
  public String help() {
    return "Moves particles as hard spheres or discs, with exact collisions.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(RESTITUTION, CONTACT_TIME);
  }

  @Override
  public Object apply(World world, Options options) {
    HardSphereIntegrator integrator =
        new HardSphereIntegrator(world, options.get(RESTITUTION), options.get(CONTACT_TIME));
    world.define(
        StageSpec.of(StageKind.MOVE, "move")
            .withContribution(() -> new Contribution(0, integrator.virial())),
        new Rule.IntegrateWith(integrator));
    return Map.of("collisions", (Callable) _ -> integrator.collisions());
  }

  private static double share(String what, double value) {
    if (!(value >= 0 && value <= 1)) {
      throw Require.refusal(what, "from 0 to 1", value);
    }
    return value;
  }
}
