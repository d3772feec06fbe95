package dev.mote.script.lower;

import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import dev.mote.api.expr.Formula;
import dev.mote.api.expr.NotCompilable;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;

/** Turns the functions of one JavaScript context into formulas. */
public final class Lowering {
  private final Interpreter interpreter;
  private final Bindings bindings;

  /** Make it before any script runs, since it notes the standard functions that it can compile. */
  public Lowering(Context context, Bindings bindings) {
    this.interpreter = new Interpreter(context, bindings);
    this.bindings = bindings;
  }

  /**
   * The formula of a callback, whose parameters follow the kind of stage. Building it throws {@link
   * NotCompilable} outside the subset. Use it only on the thread that may use the context.
   */
  public Formula formula(Value function) {
    if (bindings.intrinsic(function) == Bindings.Intrinsic.OUTSIDE) {
      return code -> {
        if (code.kind().isPair()) {
          throw new NotCompilable("outside takes a particle, not a distance", null);
        }
        code.result(code.p().outside().toNumber());
      };
    }
    JSFunctionObject callback = Interpreter.function(function);
    return code -> {
      if (callback == null) {
        throw new NotCompilable("it is not a plain JavaScript function", null);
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
