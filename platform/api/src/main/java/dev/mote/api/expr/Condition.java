package dev.mote.api.expr;

/** A truth value in a {@link Formula}. */
public interface Condition {
  Condition and(Condition other);

  Condition or(Condition other);

  Condition not();

  /** One number where this holds, and another where it does not. */
  Expr select(Expr then, Expr otherwise);

  /** 1 where this holds, else 0. */
  Expr toNumber();
}
