package dev.mote.core.particles;

import dev.mote.api.Field;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.ParticleExpr;
import java.util.Arrays;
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
    return countAmongTypes(type) == 1;
  }

  /** Those of some rows that have one of the types, in their order. It overwrites the rows. */
  public int[] select(int[] rows, double[] column) {
    int count = 0;
    for (int row : rows) {
      rows[count] = row;
      count += countAmongTypes(column[row]);
    }
    return Arrays.copyOf(rows, count);
  }

  /** 1 or 0. It has no early exit, since types in a random order would defeat a branch. */
  private int countAmongTypes(double type) {
    int found = types == null ? 1 : 0;
    for (int i = 0; types != null && i < types.length; i++) {
      found |= types[i] == type ? 1 : 0;
    }
    return found;
  }

  public Condition has(ParticleExpr particle) {
    Condition has = particle.code().constant(types == null);
    for (int i = 0; types != null && i < types.length; i++) {
      has = has.or(particle.get(Field.TYPE).eq(types[i]));
    }
    return has;
  }
}
