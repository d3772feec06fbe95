package dev.mote.fluid;

import dev.mote.api.Field;
import dev.mote.api.Obstacle;
import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.api.expr.PointExpr;
import dev.mote.api.expr.Reduction;
import java.util.List;

/**
 * Removes the liquid that lies inside a solid. {@code move} would lift it all to the surface, and
 * so compress the liquid there until it exploded.
 */
final class BuriedLiquid implements Code.Target {
  private static final int NEW = 0;
  private static final int OLD = 1;

  private final World world;

  /** Whether the user has been warned, and the last step in which a solid displaced old liquid. */
  private final double[] memory;

  private List<Obstacle> knownSolids = List.of();

  BuriedLiquid(World world) {
    this.world = world;
    memory = world.memory("sph.buried", 2);
  }

  /** Since {@code move} keeps the liquid out, only a new particle or a new solid needs a look. */
  void remove(ParticleExpr p, Condition isNew) {
    Code code = p.code();
    Condition moves = p.get(Field.MASS).le(Double.MAX_VALUE);
    Condition hasNewSolid = code.uniform(() -> noteSolids() ? 1 : 0).ne(0);
    code.when(
        isNew.or(hasNewSolid).and(moves),
        () -> {
          PointExpr place = PointExpr.of(p);
          code.when(
              code.visible(place, place).not(),
              () -> {
                p.remove();
                code.reduce(
                    Reduction.SUM,
                    this,
                    isNew.select(code.constant(NEW), code.constant(OLD)),
                    code.constant(1));
              });
        });
  }

  /** Whether a solid was put into the liquid just before this step. */
  Condition displaced(Code code) {
    return code.uniform(() -> memory[1] - (double) world.stepNumber()).eq(0);
  }

  /** Returns whether the solids are others than at the last call. */
  @SuppressWarnings("ReferenceEquality")
  private boolean noteSolids() {
    boolean same = world.obstacles() == knownSolids;
    if (!same) {
      knownSolids = world.obstacles();
      world.onFailure(() -> knownSolids = List.of());
    }
    return !same;
  }

  @Override
  public double get(int age) {
    return 0;
  }

  @Override
  public void set(int age, double count) {
    if (count > 0 && age == OLD) {
      memory[1] = (double) world.stepNumber();
    }
    if (count > 0 && memory[0] == 0) {
      memory[0] = 1;
      world.warn(
          "sph removes liquid that lies inside an obstacle, and has removed "
              + Require.text(count)
              + (count == 1 ? " particle" : " particles")
              + "; lay the liquid around the obstacles");
    }
  }
}
