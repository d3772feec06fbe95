package dev.mote.api;

import dev.mote.api.expr.Expr;
import dev.mote.api.expr.Formula;
import dev.mote.api.expr.LinkExpr;
import dev.mote.api.expr.NotCompilable;
import dev.mote.api.expr.ParticleExpr;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** What a stage does. */
public sealed interface Rule {
  /** A kernel that changes each particle. */
  static Rule of(Consumer<ParticleExpr> action) {
    return new Compiled(code -> action.accept(code.p()));
  }

  /** A kernel that changes each particle for each of its neighbours. */
  static Rule ofPair(ExpressionStages.PairAction action) {
    return new Compiled(code -> action.build(code.r(), code.p(), code.q()));
  }

  /** A kernel that gives a pair's force or energy. */
  static Rule ofLaw(ExpressionStages.Law law) {
    return new Compiled(code -> code.result(law.build(code.r(), code.p(), code.q())));
  }

  /** A kernel that gives the energy of a link of three or four. */
  static Rule ofAngle(BiFunction<Expr, LinkExpr, Expr> energy) {
    return new Compiled(code -> code.result(energy.apply(code.angle(), code.link())));
  }

  /** For {@code each} and {@code force}: plain Java that runs once, and works on whole columns. */
  record OverColumns(Consumer<Columns> body) implements Rule {}

  /** A formula, which is built once and runs as a kernel. */
  record Compiled(Formula formula) implements Rule {}

  /** Plain Java, called for each particle or pair from several threads at once. */
  record Plain(Callback callback) implements Rule {}

  /**
   * A script's function in both its forms. The formula is built when first needed. The callback
   * takes over, on the stepping thread and in order of p's id, if the formula is {@link
   * NotCompilable} or reaches a {@code fail}; mote then warns once, unless the callback throws.
   */
  record Scripted(Formula formula, Callback callback) implements Rule {
    /** The cause with which the formula fails where the callback is certain to throw. */
    public static final String THROWS = "the callback throws";
  }

  /**
   * The body of an {@code every} or {@code diffuse} stage, which may do all that is allowed between
   * steps.
   *
   * @param scripted whether it runs a script's code, and so is listed as interpreted
   */
  record Task(Runnable body, boolean scripted) implements Rule {}

  /** For {@code move}: the world's integrator. */
  record Integrate() implements Rule {}

  /** For {@code move}: a behaviour's own integrator, whichever one the world names. */
  record IntegrateWith(Integrator integrator) implements Rule {}
}
