package dev.mote.api;

import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.LinkExpr;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.api.expr.PointExpr;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Defines stages with the expression builder. Each lambda runs once, to describe a vector kernel
 * that is as fast as a script's. For more options use {@link #define}, and for plain Java {@link
 * #plain}.
 */
public interface ExpressionStages {
  /** What happens to p for a neighbour q at distance r. */
  @FunctionalInterface
  interface PairAction {
    void build(Expr r, ParticleExpr p, ParticleExpr q);
  }

  /** Whether a pair is a candidate. */
  @FunctionalInterface
  interface PairTest {
    Condition build(Expr r, ParticleExpr p, ParticleExpr q);
  }

  /** A pair's force or energy. */
  @FunctionalInterface
  interface Law {
    Expr build(Expr r, ParticleExpr p, ParticleExpr q);
  }

  /**
   * Defines a stage: at once, or during a step when that ends. A known name is replaced in its
   * place and a new one goes last, unless the spec says before or after which.
   */
  Stage define(StageSpec spec, Rule rule);

  /** The same stages, with callbacks in plain Java. */
  default PlainStages plain() {
    return new PlainStages(this);
  }

  /** Adds particles on every step; the lambda gets each with its index among them. */
  default Stage spawn(String name, double perStep, BiConsumer<ParticleExpr, Expr> setUp) {
    return define(
        StageSpec.of(StageKind.SPAWN, name).withPerStep(perStep),
        new Rule.Compiled(code -> setUp.accept(code.p(), code.index())));
  }

  /** Changes each particle. */
  default Stage each(String name, Consumer<ParticleExpr> action) {
    return define(StageSpec.of(StageKind.EACH, name), Rule.of(action));
  }

  /** Changes each particle for each of its neighbours. */
  default Stage eachPair(String name, double range, PairAction action) {
    return define(StageSpec.of(StageKind.EACH_PAIR, name).withRange(range), Rule.ofPair(action));
  }

  /**
   * Like {@link #eachPair}, over the candidates that are nearest, with at most one partner each.
   */
  default Stage match(String name, double range, PairTest where, PairAction action) {
    Rule test =
        new Rule.Compiled(
            code -> code.result(where.build(code.r(), code.p(), code.q()).toNumber()));
    return define(
        StageSpec.of(StageKind.MATCH, name).withRange(range).withWhere(test), Rule.ofPair(action));
  }

  /** Defines the stage {@code move}, in which the world's integrator advances the particles. */
  default Stage move() {
    return define(StageSpec.of(StageKind.MOVE, "move"), new Rule.Integrate());
  }

  /** Deletes the particles for which a condition holds. */
  default Stage cull(String name, Function<ParticleExpr, Condition> doomed) {
    return define(
        StageSpec.of(StageKind.CULL, name),
        new Rule.Compiled(code -> code.result(doomed.apply(code.p()).toNumber())));
  }

  /** Runs ordinary code on each step whose number divides by the period. */
  default Stage every(String name, long period, Runnable body) {
    return define(
        StageSpec.of(StageKind.EVERY, name).withPeriod(period), new Rule.Task(body, false));
  }

  /** Adds to each particle's force. */
  default Stage force(String name, Consumer<ParticleExpr> action) {
    return define(StageSpec.of(StageKind.FORCE, name), Rule.of(action));
  }

  /** Adds to each particle's force for each of its neighbours. */
  default Stage pairForce(String name, double range, PairAction action) {
    return define(StageSpec.of(StageKind.PAIR_FORCE, name).withRange(range), Rule.ofPair(action));
  }

  /** A force along the line between two particles; positive pushes them apart. */
  default Stage repel(String name, double range, Law force) {
    return define(StageSpec.of(StageKind.REPEL, name).withRange(range), Rule.ofLaw(force));
  }

  /** A pair's energy, which mote differentiates in r. */
  default Stage potential(String name, double range, Law energy) {
    return define(StageSpec.of(StageKind.POTENTIAL, name).withRange(range), Rule.ofLaw(energy));
  }

  /** A particle's energy, which mote differentiates in its position. */
  default Stage potential(String name, Function<ParticleExpr, Expr> energy) {
    return define(
        StageSpec.of(StageKind.ONE_BODY, name),
        new Rule.Compiled(code -> code.result(energy.apply(code.p()))));
  }

  /** The energy of each link of three in a set, from its {@code Code.angle}. */
  default Stage anglePotential(String name, String set, BiFunction<Expr, LinkExpr, Expr> energy) {
    return define(StageSpec.of(StageKind.ANGLE, name).withLinks(set), Rule.ofAngle(energy));
  }

  /**
   * The energy of each link of four in a set, from its dihedral angle: 0 if cis, with IUPAC's sign.
   */
  default Stage dihedralPotential(
      String name, String set, BiFunction<Expr, LinkExpr, Expr> energy) {
    return define(StageSpec.of(StageKind.DIHEDRAL, name).withLinks(set), Rule.ofAngle(energy));
  }

  /** Gives each cell of a grid a new value, from its old one and its centre. */
  default Stage eachCell(String name, Grid grid, BiFunction<Expr, PointExpr, Expr> rule) {
    return define(
        StageSpec.of(StageKind.EACH_CELL, name).withGrid(grid),
        new Rule.Compiled(code -> code.result(rule.apply(code.cellValue(), code.cellCenter()))));
  }

  /** Calls {@link Grid#diffuse} on every step. */
  default Stage diffuse(String name, Grid grid, double share, double decay) {
    return define(
        StageSpec.of(StageKind.DIFFUSE, name),
        new Rule.Task(() -> grid.diffuse(share, decay), false));
  }
}
