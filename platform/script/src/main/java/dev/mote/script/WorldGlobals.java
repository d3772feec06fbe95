package dev.mote.script;

/** The globals that start a world and step it. */
record WorldGlobals(Session session) {
  void register(Globals globals) {
    globals.value("world", new WorldObject(session), WorldOption.KEYS);
    globals.procedure(
        new Signature("step(n)", 0, 1),
        call ->
            session.stepForScript(
                call.has(0) ? Values.count("the number of steps", call.get(0)) : 1));
  }
}
