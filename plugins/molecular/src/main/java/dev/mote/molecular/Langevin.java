package dev.mote.molecular;

import dev.mote.api.Field;
import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Friction and noise, as the exact Ornstein-Uhlenbeck update of each velocity over a step: v ← c·v
 * + √((1 − c²)·T/m)·ξ, with c = exp(−dt/damping).
 */
public final class Langevin implements Behaviour {
  private static final Option<DoubleSupplier> TEMPERATURE =
      Option.liveNumber("temperature", "the temperature of the bath", Require::notNegative);
  private static final Option<DoubleSupplier> DAMPING =
      Option.liveNumber("damping", "the time in which a velocity decays by e", Require::positive);

  @Override
  public String name() {
    return "langevin";
  }

  @Override
  public String help() {
    return "Holds a temperature by friction and random kicks.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(TEMPERATURE, DAMPING);
  }

  @Override
  public @Nullable Object apply(World world, Options options) {
    DoubleSupplier temperature = options.get(TEMPERATURE);
    DoubleSupplier damping = options.get(DAMPING);
    DoubleSupplier decay = () -> world.options().dt() / damping.getAsDouble();
    world.each(
        name(),
        p -> {
          Code code = p.code();
          Expr kept = code.uniform(() -> StrictMath.exp(-decay.getAsDouble()));
          Expr heat =
              code.uniform(
                  () -> -StrictMath.expm1(-2 * decay.getAsDouble()) * temperature.getAsDouble());
          Expr mass = p.get(Field.MASS);
          Expr kick = heat.div(mass).sqrt();
          for (int axis = 0; axis < world.dimensions(); axis++) {
            Expr v = p.get(Field.velocity(axis));
            Expr next = v.mul(kept).add(kick.mul(code.gaussian()));
            p.set(Field.velocity(axis), mass.lt(Double.POSITIVE_INFINITY).select(next, v));
          }
        });
    return null;
  }
}
