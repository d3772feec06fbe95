package dev.mote.api.expr;

import dev.mote.api.Field;

/** A particle in a {@link Formula}. */
public interface ParticleExpr {
  /** The code that it belongs to, for constants, branches and random numbers. */
  Code code();

  /** The field's value at this point. */
  Expr get(Field field);

  void set(Field field, Expr value);

  /** Deletes it when the stage ends. */
  void remove();

  /** Whether it exists, which only one from {@link Code#particle} may not. */
  Condition exists();

  /** Its coordinate as if no edge had wrapped it. */
  Expr unwrapped(int axis);

  /** Whether it is beyond the box. */
  Condition outside();

  default void set(Field field, double value) {
    set(field, code().constant(value));
  }

  /** Adds to a field. */
  default void add(Field field, Expr amount) {
    set(field, get(field).add(amount));
  }

  default void add(Field field, double amount) {
    add(field, code().constant(amount));
  }
}
