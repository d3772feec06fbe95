package dev.mote.fluid;

import dev.mote.api.Field;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Each solid surface stands for the liquid that would fill the space behind it. What the surfaces
 * leave open of a particle's kernel is multiplied, so that a corner is not counted twice.
 */
final class SphWalls {
  /** Normals whose cosine is above this belong to one surface. */
  private static final double PARALLEL = 1 - 1e-9;

  /** In spacings. Friction grows as 1 / distance, and would call for a smaller dt below this. */
  private static final double LEAST_GAP = 0.25;

  /** In spacings: how far behind a surface the sites that push a particle lie, on average. */
  private static final double BEHIND = 2.0 / 3;

  /** About what a corner of three walls covers. More would call for a smaller dt. */
  private static final double MOST_COVERED = 0.6;

  private final Liquid liquid;
  private final WendlandKernel smoothing;
  private final boolean noSlip;

  /** The share of the kernel that no solid covers. */
  private final Field open;

  /** The distance to the nearest surface, or 0 if none is in range. */
  private final Field gap;

  private final List<Field> nearestNormal;

  /** The part of the surfaces' pushes that comes from behind another surface, as in a corner. */
  private final List<Field> overlap;

  /** Where a no-slip surface gives its angular velocity: about z in 2D, and each axis in 3D. */
  private final List<Field> spin;

  SphWalls(Liquid liquid, boolean noSlip) {
    this.liquid = liquid;
    this.noSlip = noSlip;
    smoothing = liquid.smoothing;
    open = liquid.world.hiddenField("sph.open");
    gap = liquid.world.hiddenField("sph.gap");
    nearestNormal = liquid.hiddenVector("sph.normal");
    overlap = liquid.hiddenVector("sph.overlap");
    if (!noSlip) {
      spin = List.of();
    } else if (liquid.dimensions == 2) {
      spin = List.of(liquid.world.hiddenField("sph.spinZ"));
    } else {
      spin = liquid.hiddenVector("sph.spin");
    }
  }

  private StageSpec stage(String name) {
    return StageSpec.of(StageKind.PAIR_FORCE, name)
        .withRange(smoothing.solidRange())
        .withWalls(true);
  }

  /** The stage for {@link #cover}. */
  StageSpec coverStage(String name) {
    return stage(name).withReset(open, 1).withReset(gap, 0);
  }

  /** The stage for {@link #push}. */
  StageSpec pushStage(String name) {
    StageSpec spec = noSlip ? stage(name).withWallSpin(spin) : stage(name);
    for (int axis = 0; axis < liquid.dimensions; axis++) {
      spec = spec.withReset(overlap.get(axis), 0).withReset(liquid.push.get(axis), 0);
    }
    return spec;
  }

  /** Notes how much of p's kernel a surface covers. The surfaces come nearest first. */
  void cover(Expr r, ParticleExpr p, ParticleExpr q) {
    IntFunction<Expr> normal = normal(r, p, q);
    Condition nearest = p.get(gap).eq(0);
    p.set(gap, nearest.select(r, p.get(gap)));
    for (int axis = 0; axis < liquid.dimensions; axis++) {
      Field component = nearestNormal.get(axis);
      p.set(component, nearest.select(normal.apply(axis), p.get(component)));
    }
    Expr weight = weight(r, p, normal);
    Expr slope = smoothing.solidSlope(r).mul(weight).mul(p.get(open));
    Expr parting = liquid.dot(normal, Liquid.relativeVelocity(p, q));
    p.add(liquid.compression, parting.mul(slope).mul(-liquid.restDensity));
    p.set(open, p.get(open).mul(leftOpen(r, weight)));
  }

  /** The share of p's kernel that all surfaces cover. */
  Expr covered(ParticleExpr p) {
    return p.get(open).neg().add(1);
  }

  /**
   * Adds the pressure that acts along the surfaces, within the covered share of the kernel. It is
   * no load on them. Without its gradient the liquid beside a wall would lack buoyancy and sink,
   * and in a corner it balances the overlap.
   */
  void pushAlong(ParticleExpr p) {
    IntFunction<Expr> normal = axis -> p.get(nearestNormal.get(axis));
    IntFunction<Expr> push = axis -> p.get(liquid.lastPush.get(axis));
    Expr covered = covered(p).min(MOST_COVERED);
    Expr across = liquid.dot(normal, push).mul(smoothing.solidShare(p.get(gap)).min(covered));
    for (int axis = 0; axis < liquid.dimensions; axis++) {
      Expr along = push.apply(axis).mul(covered).sub(normal.apply(axis).mul(across));
      liquid.addPush(p, axis, along.sub(p.get(overlap.get(axis))));
    }
  }

  /** Adds a surface's pressure and friction, whose opposite is the load on it. */
  void push(Expr r, ParticleExpr p, ParticleExpr q) {
    IntFunction<Expr> normal = normal(r, p, q);
    Expr weight = weight(r, p, normal);
    Expr shared = p.get(open).div(leftOpen(r, weight)).neg().add(1);
    // The part of the surface that is p's, over p's volume.
    Expr area = smoothing.solidSlope(r).mul(2).mul(weight);
    Expr strength = pressureOn(r, p, normal).mul(area).mul(liquid.volume);
    for (int axis = 0; axis < liquid.dimensions; axis++) {
      Expr force = strength.mul(normal.apply(axis));
      liquid.addPush(p, axis, force);
      p.add(overlap.get(axis), force.mul(shared));
    }
    if (noSlip) {
      rub(r, p, q, weight);
    }
  }

  /** Newton's shear stress, for a velocity that falls linearly to the solid's own. */
  private void rub(Expr r, ParticleExpr p, ParticleExpr q, Expr weight) {
    Expr viscosity = p.code().uniform(liquid.viscosity).mul(liquid.mass);
    Expr area = smoothing.solidFriction(r).mul(weight);
    Expr drag = area.mul(viscosity).div(r.max(LEAST_GAP * liquid.spacing));
    for (int axis = 0; axis < liquid.dimensions; axis++) {
      Expr slip = Liquid.relativeVelocity(p, q).apply(axis).sub(turning(p, q, axis));
      p.add(Field.force(axis), slip.mul(drag).neg());
    }
  }

  /** One part of spin × (p − q). Liquid that turns with a solid is not sheared. */
  private Expr turning(ParticleExpr p, ParticleExpr q, int axis) {
    IntFunction<Expr> apart = Liquid.apart(p, q);
    if (liquid.dimensions == 2) {
      return q.get(spin.getFirst()).mul(axis == 0 ? apart.apply(1).neg() : apart.apply(0));
    }
    int next = (axis + 1) % 3;
    int last = (axis + 2) % 3;
    return q.get(spin.get(next))
        .mul(apart.apply(last))
        .sub(q.get(spin.get(last)).mul(apart.apply(next)));
  }

  /**
   * The pressure halfway between p and the liquid that a surface stands for, which is hydrostatic
   * as in Adami et al. (2012). Liquid that has no pressure, as in free fall, gets none from this.
   */
  private Expr pressureOn(Expr r, ParticleExpr p, IntFunction<Expr> normal) {
    Expr own = liquid.load(p).mul(liquid.restDensity * liquid.restDensity);
    Expr depth = r.add(BEHIND * liquid.spacing).mul(0.5).mul(normal.apply(1));
    Expr head = depth.mul(p.code().uniform(liquid.gravity::last)).mul(liquid.restDensity);
    return own.add(head.min(own).max(own.neg()));
  }

  /**
   * How much a surface counts. In a blunt corner the nearest one already covers most of what the
   * next does, so that counts by how far its point stands above the plane of the nearest. The
   * weight is 0 where the point first appears, at the corner, and 1 in a right angle.
   */
  private Expr weight(Expr r, ParticleExpr p, IntFunction<Expr> normal) {
    Expr cosine = liquid.dot(normal, axis -> p.get(nearestNormal.get(axis)));
    Expr height = cosine.mul(r).div(p.get(gap)).neg().add(1).max(0).min(1);
    return cosine.gt(PARALLEL).and(r.le(p.get(gap))).select(p.code().constant(1), height);
  }

  private Expr leftOpen(Expr r, Expr weight) {
    return smoothing.solidShare(r).mul(weight).neg().add(1);
  }

  private static IntFunction<Expr> normal(Expr r, ParticleExpr p, ParticleExpr q) {
    return axis -> Liquid.apart(p, q).apply(axis).div(r);
  }
}
