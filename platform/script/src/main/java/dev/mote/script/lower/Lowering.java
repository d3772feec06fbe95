package dev.mote.script.lower;

import dev.mote.api.expr.Formula;
import dev.mote.api.expr.NotCompilable;
import dev.mote.script.lower.Bindings.Intrinsic;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;

/** Turns the functions of one JavaScript context into formulas. */
public final class Lowering {
  private final Interpreter interpreter;

  public Lowering(Context context, Bindings bindings) {
    this.interpreter = new Interpreter(context, bindings);
  }

  /** For the script's variables as they are now. */
  public Fingerprints fingerprints() {
    return new Fingerprints(interpreter);
  }

  /**
   * The formula of a callback, whose parameters follow the kind of stage. Building it throws {@link
   * NotCompilable} outside the subset. Use it only on the thread that may use the context.
   */
  public Formula formula(Value function) {
    Intrinsic intrinsic = interpreter.bindings().intrinsic(function);
    Object callback = intrinsic != null ? intrinsic : interpreter.function(function);
    return code -> {
      if (callback == null) {
        throw new NotCompilable("it is a built-in function or a proxy", null);
      }
      interpreter.context().enter();
      try {
        new Translation(code, interpreter, callback).run();
      } finally {
        interpreter.context().leave();
      }
    };
  }
}
