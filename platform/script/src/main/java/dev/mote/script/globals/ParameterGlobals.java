package dev.mote.script.globals;

import dev.mote.api.Parameter;
import dev.mote.script.interop.Arguments;
import dev.mote.script.interop.CallOptions;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Signature;
import dev.mote.script.objects.ParamsObject;
import dev.mote.script.session.ScriptSession;
import java.util.List;

/** The globals for values that are no particle's: parameters, state and records. */
record ParameterGlobals(ScriptSession session) {
  void register(Globals globals) {
    globals.function(
        new Signature("param(name, value, { min, max, step })", 2, 3, "min", "max", "step"),
        this::param);
    session.prelude.declareConstant(
        "params", new ParamsObject(session.errors, session.engine.parameters()));
    globals.declared("params", List.of());
    globals.declared("state", List.of());
    globals.procedure(new Signature("record(name, number)", 2, 2), this::record);
  }

  private Object param(Arguments call) {
    String name = JsValues.text("a parameter's name", call.get(0));
    CallOptions options = call.options(2);
    Parameter parameter =
        new Parameter(
            name,
            ParamsObject.value(name, call.get(1)),
            options.number("min"),
            options.number("max"),
            options.number("step"));
    return session.engine.parameters().declare(parameter);
  }

  private void record(Arguments call) {
    String name = JsValues.text("a record's name", call.get(0));
    double value = JsValues.number("record '" + name + "'", call.get(1));
    if (!session.revisions.skipping()) {
      session.engine.records().record(name, value);
    }
  }
}
