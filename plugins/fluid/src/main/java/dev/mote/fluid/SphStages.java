package dev.mote.fluid;

import dev.mote.api.Field;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import java.util.function.IntFunction;

/** The stages of one liquid, and the forces between its particles. */
final class SphStages {
  /**
   * In spacings. Below a half, so that pressure holds a particle off an obstacle before contact.
   */
  private static final double RADIUS = 0.4;

  private final Liquid liquid;
  private final World world;
  private final SphDensity density;
  private final SphWalls walls;

  SphStages(Liquid liquid, boolean noSlip) {
    this.liquid = liquid;
    world = liquid.world;
    density = new SphDensity(liquid);
    walls = new SphWalls(liquid, noSlip);
  }

  void define() {
    BuriedLiquid buried = new BuriedLiquid(world);
    world.define(
        beforeMove(StageKind.EVERY, "sph-dt"), new Rule.Task(new StepLimit(liquid), false));
    world.define(beforeMove(StageKind.EACH, "sph-mass"), Rule.of(this::weigh));
    world.define(
        beforeMove(StageKind.EACH, "sph-buried"), Rule.of(p -> buried.remove(p, density.isNew(p))));
    world.define(
        beforeMove(StageKind.EACH, "sph-advance"),
        Rule.of(p -> density.advance(p, buried.displaced(p.code()))));
    world.define(
        StageSpec.of(StageKind.PAIR_FORCE, "sph-density")
            .withRange(liquid.smoothing.range())
            .withReset(liquid.density, density.alone())
            .withReset(liquid.compression, 0),
        Rule.ofPair(density::addNeighbour));
    world.define(walls.coverStage("sph-wall-density"), Rule.ofPair(walls::cover));
    world.force("sph-pressure", this::press);
    world.define(walls.pushStage("sph-wall-force"), Rule.ofPair(walls::push));
    world.force("sph-along-walls", walls::pushAlong);
    world.pairForce("sph-force", liquid.smoothing.range(), this::push);
  }

  private StageSpec beforeMove(StageKind kind, String name) {
    StageSpec spec = StageSpec.of(kind, name);
    boolean moves = world.stages().stream().anyMatch(stage -> stage.kind() == StageKind.MOVE);
    return moves ? spec.withBefore("move") : spec;
  }

  /** A particle of infinite mass stays pinned. */
  private void weigh(ParticleExpr p) {
    Expr old = p.get(Field.MASS);
    p.set(Field.MASS, old.gt(Double.MAX_VALUE).select(old, p.code().constant(liquid.mass)));
    p.set(Field.RADIUS, RADIUS * liquid.spacing);
  }

  /** Works out the pressure, and adds the weight. */
  private void press(ParticleExpr p) {
    density.complete(p, walls.covered(p));
    p.add(Field.FY, p.code().uniform(liquid.gravity).mul(-liquid.mass));
  }

  private void push(Expr r, ParticleExpr p, ParticleExpr q) {
    IntFunction<Expr> apart = Liquid.apart(p, q);
    Expr parting = liquid.dot(apart, Liquid.relativeVelocity(p, q));
    Expr viscosity = p.code().uniform(liquid.viscosity).mul(liquid.mass);
    Expr friction = parting.mul(liquid.smoothing.friction(r)).mul(viscosity);
    Expr weight = liquid.smoothing.steepness(r).mul(liquid.mass * liquid.restDensity);
    Expr repulsion = liquid.load(p).add(liquid.load(q)).mul(weight);
    Expr strength = repulsion.sub(friction);
    for (int axis = 0; axis < liquid.dimensions; axis++) {
      p.add(liquid.push.get(axis), repulsion.mul(apart.apply(axis)));
      p.add(Field.force(axis), strength.mul(apart.apply(axis)));
    }
    density.diffuse(r, p, q);
  }
}
