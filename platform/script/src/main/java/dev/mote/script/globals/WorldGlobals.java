package dev.mote.script.globals;

import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Signature;
import dev.mote.script.session.ScriptSession;
import java.util.function.LongConsumer;

/** The globals that start a world and step it. */
record WorldGlobals(ScriptSession session, LongConsumer step) {
  void register(Globals globals) {
    globals.value("world", new WorldObject(session), WorldOptionKeys.KEYS);
    globals.procedure(
        new Signature("step(n)", 0, 1),
        call -> step.accept(call.has(0) ? JsValues.count("the number of steps", call.get(0)) : 1));
  }
}
