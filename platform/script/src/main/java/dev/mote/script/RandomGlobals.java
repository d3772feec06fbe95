package dev.mote.script;

import dev.mote.api.Visit;

/** Random numbers: the visited particle's own in a callback, and the engine's stream elsewhere. */
record RandomGlobals(Session session) {
  void register(Globals globals) {
    GlobalFunction random =
        globals.function(new Signature("random()", 0, 0).asCallback(), _ -> random());
    globals.function(new Signature("gaussian()", 0, 0).asCallback(), _ -> gaussian());
    session.prelude().call("builtIns").getMember("Math").putMember("random", random);
  }

  private double random() {
    Visit visit = session.callbacks().visit();
    return visit == null ? session.engine().random() : visit.random();
  }

  private double gaussian() {
    Visit visit = session.callbacks().visit();
    return visit == null ? session.engine().gaussian() : visit.gaussian();
  }
}
