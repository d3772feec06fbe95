package dev.mote.core.particles;

import dev.mote.api.Field;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.ParticleExpr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some of the particles' types, or all. */
public final class TypeSet {
  private final double @Nullable [] types;

  /** Takes null for all. */
  public TypeSet(@Nullable List<Double> types) {
    this.types = types == null ? null : types.stream().mapToDouble(type -> type).toArray();
  }

  public boolean isAll() {
    return types == null;
  }

  public boolean has(double type) {
    for (int i = 0; types != null && i < types.length; i++) {
      if (types[i] == type) {
        return true;
      }
    }
    return types == null;
  }

  public Condition has(ParticleExpr particle) {
    Condition has = particle.code().constant(types == null);
    for (int i = 0; types != null && i < types.length; i++) {
      has = has.or(particle.get(Field.TYPE).eq(types[i]));
    }
    return has;
  }
}
