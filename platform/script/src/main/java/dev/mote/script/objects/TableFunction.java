package dev.mote.script.objects;

import dev.mote.api.expr.Spline;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.ScriptErrors;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/** What {@code table} gives: a function of one number, which kernels take in as its spline. */
public record TableFunction(ScriptErrors errors, Spline spline) implements ProxyExecutable {
  /** Further arguments are ignored, so that it can be handed to {@code map}. */
  @Override
  public Object execute(Value... arguments) {
    if (arguments.length > 0 && arguments[0].fitsInDouble()) {
      return spline.at(arguments[0].asDouble());
    }
    Value given = arguments.length > 0 ? arguments[0] : errors.prelude().undefined();
    return errors.guard(() -> {
      throw JsValues.refusal("the argument of a table", "a number", given);
    });
  }
}
