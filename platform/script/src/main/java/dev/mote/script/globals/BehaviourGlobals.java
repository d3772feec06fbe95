package dev.mote.script.globals;

import dev.mote.script.interop.Arguments;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Signature;
import dev.mote.script.session.BehaviourValues;
import dev.mote.script.session.ScriptSession;
import java.util.Map;

/** The global that applies a plugin's behaviour. */
record BehaviourGlobals(ScriptSession session) {
  void register(Globals globals) {
    globals.function(new Signature("use(name, options)", 1, 2), this::use);
  }

  private Object use(Arguments call) {
    BehaviourValues values = new BehaviourValues(session);
    String name = JsValues.text("a behaviour's name", call.get(0));
    Map<String, Object> options =
        call.has(1)
            ? values.members(JsValues.object("the options of " + name, call.get(1)))
            : Map.of();
    return values.toScript(session.revisions().use(name, options));
  }
}
