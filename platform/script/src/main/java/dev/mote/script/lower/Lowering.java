package dev.mote.script.lower;

import dev.mote.api.expr.Formula;
import dev.mote.api.expr.NotCompilable;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;

/** Turns the functions of one JavaScript context into formulas. */
public final class Lowering {
  public Lowering(Context context, Bindings bindings) {}

  /** The formula of a callback. Building it throws {@link NotCompilable} outside the subset. */
  public Formula formula(Value function) {
    return code -> {
      throw new NotCompilable("this build compiles no JavaScript", null);
    };
  }
}
