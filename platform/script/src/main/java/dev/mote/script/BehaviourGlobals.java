package dev.mote.script;

import java.util.Map;

/** The global that applies a plugin's behaviour. */
record BehaviourGlobals(Session session) {
  void register(Globals globals) {
    globals.function(new Signature("use(name, options)", 1, 2), this::use);
  }

  private Object use(Call call) {
    SharedValues values = new SharedValues(session);
    String name = Values.text("a behaviour's name", call.get(0));
    Map<String, Object> options =
        call.has(1)
            ? values.members(Values.object("the options of " + name, call.get(1)))
            : Map.of();
    return values.toScript(session.revisions().use(name, options));
  }
}
