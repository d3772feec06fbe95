package dev.mote.molecular;

import dev.mote.api.MoteException;
import dev.mote.api.Motion;
import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Moves the particles downhill at once, and leaves their velocities and the clock alone. */
public final class Minimize implements Behaviour {
  private static final Option<Double> TOLERANCE =
      Option.number("tolerance", "it stops once no force is above this", Require::notNegative)
          .withDefault(1e-4);
  private static final Option<Long> ITERATIONS =
      Option.count("iterations", "the most moves that it makes").withDefault(1000);
  private static final Option<Double> STRIDE =
      Option.number("stride", "the furthest that a particle goes in one move", Require::positive)
          .withDefault(0.1);

  @Override
  public String name() {
    return "minimize";
  }

  @Override
  public String help() {
    return "Relaxes overlaps at once, under the forces defined so far.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(TOLERANCE, ITERATIONS, STRIDE);
  }

  @Override
  public Object apply(World world, Options options) {
    if (world.stages().stream().noneMatch(stage -> stage.enabled() && stage.kind().isForce())) {
      throw new MoteException("minimize acts at once, so define the forces before it");
    }
    double tolerance = options.get(TOLERANCE);
    long most = options.get(ITERATIONS);
    Map<String, Object> result = new LinkedHashMap<>();
    Consumer<Motion> descend =
        motion -> {
          FireMinimizer fire = new FireMinimizer(world, motion, options.get(STRIDE));
          long iterations = 0;
          double force = fire.evaluateForces();
          for (; force > tolerance && iterations < most; iterations++) {
            fire.move();
            force = fire.evaluateForces();
          }
          fire.restoreVelocities();
          result.put("converged", force <= tolerance);
          result.put("iterations", iterations);
          result.put("force", force);
        };
    // The box stands still meanwhile, so no force may feel its flow.
    double[] flow = Shear.flow(world);
    double rate = flow[0];
    flow[0] = 0;
    try {
      world.rearrange(descend);
    } finally {
      flow[0] = rate;
    }
    return result;
  }
}
