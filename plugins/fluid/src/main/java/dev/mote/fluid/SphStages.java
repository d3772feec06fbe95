package dev.mote.fluid;

import dev.mote.api.Field;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.api.plugin.Options;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.DoubleSupplier;

/** The stages of one liquid, with the equations of Monaghan (2005), Rep. Prog. Phys. 68, 1703. */
final class SphStages {
  /** Monaghan's α, for the default viscosity. */
  private static final double ALPHA = 0.1;

  /**
   * In spacings. Below a half, so that pressure holds a particle off an obstacle before contact.
   */
  private static final double RADIUS = 0.4;

  /** About what a corner of three walls leaves. Less would call for a smaller dt. */
  private static final double LEAST_OPEN = 0.4;

  private final World world;
  private final int dimensions;
  private final double spacing;
  private final double restDensity;
  private final double soundSpeed;
  private final double mass;
  private final DoubleSupplier viscosity;
  private final DoubleSupplier gravity;
  private final WendlandKernel smoothing;
  private final Field density;
  private final Field pressure;
  private final Field gain;

  SphStages(World world, Options options) {
    this.world = world;
    dimensions = world.dimensions();
    spacing = options.get(Sph.SPACING);
    restDensity = options.get(Sph.DENSITY);
    soundSpeed = options.get(Sph.SOUND_SPEED);
    gravity = options.get(Sph.GRAVITY);
    double volume = spacing * spacing * (dimensions == 3 ? spacing : 1);
    mass = Require.positive("the mass that density and spacing give", restDensity * volume);
    smoothing = new WendlandKernel(spacing, dimensions);
    double calming = ALPHA * smoothing.length() * soundSpeed / (2 * (dimensions + 2));
    viscosity = options.find(Sph.VISCOSITY).orElse(() -> calming);
    density = world.addField("density", restDensity);
    pressure = world.addField("pressure", 0);
    gain = world.hiddenField("sph.gain");
  }

  void defineStages() {
    world.define(beforeMove(StageKind.EVERY, "sph-dt"), new Rule.Task(this::checkDt, false));
    world.define(beforeMove(StageKind.EACH, "sph-mass"), Rule.of(this::weigh));
    world.define(
        StageSpec.of(StageKind.PAIR_FORCE, "sph-density")
            .withRange(smoothing.range())
            .withReset(density, restDensity * smoothing.own()),
        Rule.ofPair((r, p, _) -> p.add(density, smoothing.share(r).mul(restDensity))));
    world.force("sph-pressure", this::press);
    world.pairForce("sph-force", smoothing.range(), this::push);
  }

  private StageSpec beforeMove(StageKind kind, String name) {
    StageSpec spec = StageSpec.of(kind, name);
    boolean moves = world.stages().stream().anyMatch(stage -> stage.kind() == StageKind.MOVE);
    return moves ? spec.withBefore("move") : spec;
  }

  /** A particle of infinite mass stays pinned. */
  private void weigh(ParticleExpr p) {
    Expr old = p.get(Field.MASS);
    p.set(Field.MASS, old.gt(Double.MAX_VALUE).select(old, p.code().constant(mass)));
    p.set(Field.RADIUS, RADIUS * spacing);
  }

  /** Completes the density with the solids, and adds their push and the weight. */
  private void press(ParticleExpr p) {
    Code code = p.code();
    SphBoundary boundary = new SphBoundary(code, smoothing);
    p.add(density, boundary.share().mul(restDensity));
    // Tait's equation, with no tension: a free surface lacks neighbours, and would clump.
    Expr ratio = p.get(density).div(restDensity);
    Expr cube = ratio.mul(ratio).mul(ratio);
    double stiffness = restDensity * soundSpeed * soundSpeed / 7;
    p.set(pressure, cube.mul(cube).mul(ratio).sub(1).max(0).mul(stiffness));
    // Only the open part of the kernel feels a gradient of pressure, so scale it to the whole.
    Expr open = boundary.share().neg().add(1).max(LEAST_OPEN);
    p.set(gain, code.constant(mass * restDensity).div(open));
    // The solid stands for liquid at this same pressure, which doubles the term.
    Expr push = load(p).mul(2).mul(p.get(gain));
    for (int axis = 0; axis < dimensions; axis++) {
      p.add(Field.force(axis), push.mul(boundary.away(axis)));
    }
    p.add(Field.FY, code.uniform(gravity).mul(-mass));
  }

  private void push(Expr r, ParticleExpr p, ParticleExpr q) {
    Code code = p.code();
    Expr parting = code.constant(0);
    for (int axis = 0; axis < dimensions; axis++) {
      Expr apart = difference(p, q, Field.position(axis));
      parting = parting.add(apart.mul(difference(p, q, Field.velocity(axis))));
    }
    double softening = 0.01 * smoothing.length() * smoothing.length();
    Expr friction =
        parting
            .mul(code.uniform(viscosity).mul(4.0 * (dimensions + 2)))
            .div(r.mul(r).add(softening).mul(p.get(density).add(q.get(density))));
    Expr strength = load(p).add(load(q)).sub(friction).mul(smoothing.steepness(r)).mul(p.get(gain));
    for (int axis = 0; axis < dimensions; axis++) {
      p.add(Field.force(axis), strength.mul(difference(p, q, Field.position(axis))));
    }
  }

  private Expr load(ParticleExpr p) {
    return p.get(pressure).div(p.get(density).mul(p.get(density)));
  }

  private static Expr difference(ParticleExpr p, ParticleExpr q, Field field) {
    return p.get(field).sub(q.get(field));
  }

  /** Warns once for each dt that breaks the limit of sound, of viscosity or of gravity. */
  private void checkDt() {
    double h = smoothing.length();
    double viscous = 0.125 * h * h / Math.abs(viscosity.getAsDouble());
    double falling = 0.25 * Math.sqrt(h / Math.abs(gravity.getAsDouble()));
    double limit = Math.min(0.4 * h / soundSpeed, Math.min(viscous, falling));
    double dt = world.options().dt();
    double[] warned = world.memory("sph.warned", 1);
    if (dt > limit && dt != warned[0]) {
      warned[0] = dt;
      BigDecimal advice = BigDecimal.valueOf(limit).round(new MathContext(2, RoundingMode.DOWN));
      world.warn(
          "dt "
              + Require.text(dt)
              + " is too large for sph, which may blow up; use at most "
              + advice.stripTrailingZeros().toPlainString());
    }
  }
}
