package dev.mote.script;

import dev.mote.api.Parameter;
import java.util.List;

/** The globals for values that are no particle's: parameters, state and records. */
record ParameterGlobals(Session session) {
  void register(Globals globals) {
    globals.function(
        new Signature(
            "param(name, value, { min, max, step })", 2, 3, List.of("min", "max", "step")),
        this::param);
    session.prelude().declareConstant("params", new ParamsObject(session));
    globals.declared("params", List.of());
    globals.declared("state", List.of());
    globals.procedure(new Signature("record(name, number)", 2, 2), this::record);
  }

  private Object param(Call call) {
    String name = Values.text("a parameter's name", call.get(0));
    Options options = call.options(2);
    Parameter parameter =
        new Parameter(
            name,
            ParamsObject.value(name, call.get(1)),
            options.number("min"),
            options.number("max"),
            options.number("step"));
    return session.engine().parameters().declare(parameter);
  }

  private void record(Call call) {
    String name = Values.text("a record's name", call.get(0));
    double value = Values.number("record '" + name + "'", call.get(1));
    if (!session.revisions().skipping()) {
      session.engine().records().record(name, value);
    }
  }
}
