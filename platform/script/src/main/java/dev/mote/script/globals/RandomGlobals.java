package dev.mote.script.globals;

import dev.mote.api.Visit;
import dev.mote.script.interop.GlobalFunction;
import dev.mote.script.interop.Signature;
import dev.mote.script.session.ScriptSession;

/** Random numbers: the visited particle's own in a callback, and the engine's stream elsewhere. */
record RandomGlobals(ScriptSession session) {
  void register(Globals globals) {
    globals.function(new Signature("random()", 0, 0).asCallback(), _ -> random());
    globals.function(new Signature("gaussian()", 0, 0).asCallback(), _ -> gaussian());
    // JavaScript's own function ignores any arguments, so this one must too.
    Signature lenient = new Signature("Math.random()", 0, Signature.ANY);
    GlobalFunction random = new GlobalFunction(session.errors, lenient, _ -> random());
    session.prelude.call("builtIns").getMember("Math").putMember("random", random);
  }

  private double random() {
    Visit visit = session.callbacks.visit();
    return visit == null ? session.engine.random() : visit.random();
  }

  private double gaussian() {
    Visit visit = session.callbacks.visit();
    return visit == null ? session.engine.gaussian() : visit.gaussian();
  }
}
