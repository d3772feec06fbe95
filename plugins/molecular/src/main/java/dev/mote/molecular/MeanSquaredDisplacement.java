package dev.mote.molecular;

import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Callable;
import dev.mote.api.plugin.Options;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** How far the particles have gone from where they were, through any wrapped edges. */
public final class MeanSquaredDisplacement implements Behaviour {
  /** Where each particle began; {@code known} is 0 for one that has only just been added. */
  private record Origins(World world, Field known, List<Field> axes) {
    /** Whether it has begun, and the time at which it did. */
    double[] start() {
      return world.memory("msd", 2);
    }

    void reset() {
      for (Particle particle : world.particles()) {
        particle.set(known, 1);
        for (int axis = 0; axis < axes.size(); axis++) {
          particle.set(axes.get(axis), particle.unwrapped(axis));
        }
      }
      start()[0] = 1;
      start()[1] = world.time();
    }

    void adopt(ParticleExpr p) {
      Condition fresh = p.get(known).eq(0);
      for (int axis = 0; axis < axes.size(); axis++) {
        p.set(axes.get(axis), fresh.select(p.unwrapped(axis), p.get(axes.get(axis))));
      }
      p.set(known, 1);
    }

    void squaredDisplacement(Code code) {
      Expr sum = code.constant(0);
      for (int axis = 0; axis < axes.size(); axis++) {
        Expr gone = code.p().unwrapped(axis).sub(code.p().get(axes.get(axis)));
        sum = sum.add(gone.mul(gone));
      }
      code.result(sum.mul(code.p().get(known)));
    }

    Map<String, Object> result(Rule squared) {
      double time = world.time() - start()[1];
      double mean = world.total(squared) / (double) Math.max(1, world.count());
      Map<String, Object> result = new LinkedHashMap<>();
      result.put("time", time);
      result.put("msd", mean);
      result.put("diffusion", time > 0 ? mean / (2 * axes.size() * time) : 0);
      return result;
    }
  }

  @Override
  public String name() {
    return "msd";
  }

  @Override
  public String help() {
    return "Follows the mean squared displacement, from now on.";
  }

  @Override
  public Object apply(World world, Options options) {
    List<Field> axes =
        IntStream.range(0, world.dimensions())
            .mapToObj(axis -> world.hiddenField("msd." + Field.position(axis).name()))
            .toList();
    Origins origins = new Origins(world, world.hiddenField("msd.known"), axes);
    // A reload of the plugin must not move the origins.
    if (origins.start()[0] == 0) {
      origins.reset();
    }
    StageSpec spec = StageSpec.of(StageKind.EACH, name());
    boolean moves = world.stages().stream().anyMatch(stage -> stage.kind() == StageKind.MOVE);
    world.define(moves ? spec.withBefore("move") : spec, Rule.of(origins::adopt));
    Rule squared = new Rule.Compiled(origins::squaredDisplacement);
    Callable reset =
        _ -> {
          origins.reset();
          return null;
        };
    return Map.of("result", (Callable) _ -> origins.result(squared), "reset", reset);
  }
}
