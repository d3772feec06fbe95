package dev.mote.fluid;

import dev.mote.api.Field;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;

/**
 * Density and pressure. The density is the sum of the kernels plus an offset that diffuses. The
 * sum's rate of change is the continuity equation, so this is δ-SPH (Antuono et al. 2010).
 *
 * <p>Force stages may run several times in a step. They therefore only propose the next offset, and
 * {@link #advance} adopts it once.
 */
final class SphDensity {
  /** The diffusivity, in units of h · soundSpeed. */
  private static final double DELTA = 0.1;

  /** The bulk viscosity of the acoustic damper (Sun et al. 2023), in the same units. */
  private static final double DAMPER = 1;

  /** How fast the offset fades, in units of soundSpeed / h. It keeps the volume from drifting. */
  private static final double FADING = 0.004;

  private static final double NO_CEILING = -1;

  private final Liquid liquid;
  private final Field offset;
  private final Field nextOffset;

  /**
   * The most density that a particle may have in its first step, so that one laid too close to
   * others or to a solid is eased away as its offset fades. It is 0 before that step.
   */
  private final Field ceiling;

  SphDensity(Liquid liquid) {
    this.liquid = liquid;
    offset = liquid.world.hiddenField("sph.offset");
    nextOffset = liquid.world.hiddenField("sph.nextOffset");
    ceiling = liquid.world.hiddenField("sph.ceiling");
  }

  /** The density of a particle with no neighbours. */
  double alone() {
    return liquid.restDensity * liquid.smoothing.own();
  }

  Condition isNew(ParticleExpr p) {
    return p.get(ceiling).eq(0);
  }

  /** Begins a step. A particle that is {@code disturbed} gets a ceiling as a new one does. */
  void advance(ParticleExpr p, Condition disturbed) {
    Expr present = p.get(liquid.density).max(liquid.restDensity);
    p.set(ceiling, isNew(p).or(disturbed).select(present, p.code().constant(NO_CEILING)));
    p.set(offset, p.get(nextOffset));
    for (int axis = 0; axis < liquid.dimensions; axis++) {
      p.set(liquid.lastPush.get(axis), p.get(liquid.push.get(axis)));
    }
  }

  void addNeighbour(Expr r, ParticleExpr p, ParticleExpr q) {
    p.add(liquid.density, liquid.smoothing.share(r).mul(liquid.restDensity));
    Expr parting = liquid.dot(Liquid.apart(p, q), Liquid.relativeVelocity(p, q));
    p.add(liquid.compression, parting.mul(liquid.smoothing.steepness(r)).mul(-liquid.restDensity));
  }

  /** Turns the sum of the kernels, with a share from the solids, into density and pressure. */
  void complete(ParticleExpr p, Expr solidShare) {
    Expr sum = p.get(liquid.density).add(solidShare.mul(liquid.restDensity));
    Expr free = sum.add(p.get(offset)).max(alone());
    Expr capped = free.min(p.get(ceiling).max(liquid.restDensity));
    Expr density = p.get(ceiling).eq(NO_CEILING).select(free, capped);
    double soundTime = liquid.smoothing.length() / liquid.soundSpeed;
    Expr ahead = density.add(p.get(liquid.compression).mul(DAMPER * soundTime));
    p.set(liquid.density, density);
    p.set(liquid.pressure, tait(density));
    p.set(liquid.damping, tait(ahead).sub(p.get(liquid.pressure)));
    p.set(nextOffset, density.sub(sum).mul(dt(p).mul(-FADING / soundTime).add(1)));
  }

  /** With no tension: a free surface lacks neighbours, and would clump. */
  private Expr tait(Expr density) {
    Expr ratio = density.mul(1 / liquid.restDensity);
    Expr cube = ratio.mul(ratio).mul(ratio);
    double stiffness = liquid.restDensity * liquid.soundSpeed * liquid.soundSpeed / 7;
    return cube.mul(cube).mul(ratio).sub(1).max(0).mul(stiffness);
  }

  /** Evens out what the gradient does not explain, which leaves a hydrostatic pressure alone. */
  void diffuse(Expr r, ParticleExpr p, ParticleExpr q) {
    Expr explained =
        liquid.dot(
            axis -> p.get(liquid.lastPush.get(axis)).add(q.get(liquid.lastPush.get(axis))),
            Liquid.apart(p, q));
    Expr excess =
        q.get(liquid.pressure).sub(p.get(liquid.pressure)).sub(explained.mul(0.5 / liquid.volume));
    Expr rate = dt(p).mul(2 * DELTA * liquid.smoothing.length() / liquid.soundSpeed);
    p.add(nextOffset, excess.mul(liquid.smoothing.steepness(r)).mul(rate));
  }

  private Expr dt(ParticleExpr p) {
    return p.code().uniform(() -> liquid.world.options().dt());
  }
}
