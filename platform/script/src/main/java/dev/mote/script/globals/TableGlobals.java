package dev.mote.script.globals;

import dev.mote.api.expr.Spline;
import dev.mote.script.interop.Arguments;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Signature;
import dev.mote.script.objects.TableFunction;
import dev.mote.script.session.ScriptSession;
import java.util.stream.LongStream;
import org.graalvm.polyglot.Value;

/** Functions that are given by their values. */
record TableGlobals(ScriptSession session) {
  void register(Globals globals) {
    globals.function(new Signature("table(from, to, values)", 3, 3), this::table);
  }

  private Object table(Arguments call) {
    double from = JsValues.number("from", call.get(0));
    double to = JsValues.number("to", call.get(1));
    Value given = call.get(2);
    if (!given.hasArrayElements()) {
      throw JsValues.refusal("values", "an array of numbers", given);
    }
    double[] values =
        LongStream.range(0, given.getArraySize())
            .mapToDouble(i -> JsValues.number("values[" + i + "]", given.getArrayElement(i)))
            .toArray();
    return new TableFunction(session.errors, Spline.of(from, to, values));
  }
}
