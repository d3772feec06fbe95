package dev.mote.molecular;

import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Callable;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** How far the particles have gone from where they were, through any wrapped edges. */
public final class MeanSquaredDisplacement implements Behaviour {
  private static final Option<Types> OF = Types.option("of", "the types to follow; by default all");
  private static final Option<Boolean> DRIFT =
      Option.flag("drift", "false takes out the motion of their centre of mass").withDefault(true);

  /** Where each particle began; {@code known} is 0 for one that has only just been added. */
  private record Origins(World world, String name, Field known, List<Field> axes) {
    /** Whether it has begun, and the time at which it did. */
    double[] start() {
      return world.memory(name, 2);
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

    Expr displacement(ParticleExpr p, int axis) {
      return p.unwrapped(axis).sub(p.get(axes.get(axis)));
    }
  }

  /** The totals over the chosen particles. Each is compiled once. */
  private static final class Mean {
    private final Origins origins;
    private final Types of;
    private final double[] drift;
    private final Rule count;
    private final Rule squared;
    private final Rule mass;

    /** Mass times displacement, on each axis whose drift is taken out. */
    private final List<Rule> moments;

    Mean(Origins origins, Types of, boolean keepsDrift) {
      this.origins = origins;
      this.of = of;
      drift = new double[origins.axes().size()];
      count = new Rule.Compiled(code -> code.result(of.has(code.p()).toNumber()));
      squared = term(this::squaredDisplacement);
      mass = term(Mean::weight);
      moments =
          IntStream.range(0, keepsDrift ? 0 : drift.length)
              .mapToObj(axis -> term(p -> weight(p).mul(origins.displacement(p, axis))))
              .toList();
    }

    private Rule term(Function<ParticleExpr, Expr> value) {
      return new Rule.Compiled(code ->
          code.when(
              of.has(code.p()).and(code.p().get(origins.known()).ne(0)),
              () -> code.result(value.apply(code.p()))));
    }

    /** A pin would hold the centre of mass still. */
    private static Expr weight(ParticleExpr p) {
      Expr mass = p.get(Field.MASS);
      return mass.lt(Double.POSITIVE_INFINITY).select(mass, p.code().constant(0));
    }

    private Expr squaredDisplacement(ParticleExpr p) {
      Expr sum = p.code().constant(0);
      for (int axis = 0; axis < drift.length; axis++) {
        int along = axis;
        Expr gone = origins.displacement(p, axis).sub(p.code().uniform(() -> drift[along]));
        sum = sum.add(gone.mul(gone));
      }
      return sum;
    }

    Map<String, Object> result() {
      World world = origins.world();
      double total = moments.isEmpty() ? 0 : world.total(mass);
      Arrays.setAll(drift, axis -> total > 0 ? world.total(moments.get(axis)) / total : 0);
      double time = world.time() - origins.start()[1];
      double mean = world.total(squared) / Math.max(1, world.total(count));
      Map<String, Object> result = new LinkedHashMap<>();
      result.put("time", time);
      result.put("msd", mean);
      result.put("diffusion", time > 0 ? mean / (2 * drift.length * time) : 0);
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
  public List<Option<?>> options() {
    return List.of(OF, DRIFT);
  }

  @Override
  public Object apply(World world, Options options) {
    Types of = options.find(OF).orElse(Types.ALL);
    String name = name() + of.suffix("of");
    List<Field> axes =
        IntStream.range(0, world.dimensions())
            .mapToObj(axis -> world.hiddenField(name + "." + Field.position(axis).name()))
            .toList();
    Origins origins = new Origins(world, name, world.hiddenField(name + ".known"), axes);
    // A reload of the plugin must not move the origins.
    if (origins.start()[0] == 0) {
      origins.reset();
    }
    StageSpec spec = StageSpec.of(StageKind.EACH, name);
    boolean moves = world.stages().stream().anyMatch(stage -> stage.kind() == StageKind.MOVE);
    world.define(moves ? spec.withBefore("move") : spec, Rule.of(origins::adopt));
    Mean mean = new Mean(origins, of, options.get(DRIFT));
    Callable reset =
        _ -> {
          origins.reset();
          return null;
        };
    return Map.of("result", (Callable) _ -> mean.result(), "reset", reset);
  }
}
