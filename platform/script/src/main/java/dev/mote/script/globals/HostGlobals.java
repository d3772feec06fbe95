package dev.mote.script.globals;

import static dev.mote.script.interop.Signature.ANY;

import dev.mote.api.Team;
import dev.mote.script.interop.GlobalFunction;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Signature;
import dev.mote.script.session.ScriptSession;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;

/** The globals that any JavaScript host has: printing, a clock, and a way to load more code. */
record HostGlobals(ScriptSession session, PrintStream out) {
  private static final double NANOS_PER_MILLI = 1e6;

  void register(Globals globals) {
    globals.procedure(
        new Signature("include(path)", 1, 1),
        call -> session.scripts.include(JsValues.text("the path", call.get(0))));
    GlobalFunction print = printer("print", out);
    GlobalFunction error = printer("error", System.err);
    globals.value("print", print, List.of());
    Map<String, Object> console = new LinkedHashMap<>();
    List.of("log", "info", "debug").forEach(name -> console.put(name, print));
    List.of("warn", "error").forEach(name -> console.put(name, error));
    globals.value("console", session.prelude.object(console), List.of());

    if (session.engine.team().size() > 1) {
      session.prelude.load("shared-date.js", clock(() -> (double) System.currentTimeMillis()));
    }
    long start = System.nanoTime();
    GlobalFunction now = clock(() -> (double) (System.nanoTime() - start) / NANOS_PER_MILLI);
    globals.value("performance", session.prelude.object(Map.of("now", now)), List.of());
  }

  /** All ranks must read one time, or their scripts could take different branches. */
  private GlobalFunction clock(DoubleSupplier time) {
    Team team = session.engine.team();
    return new GlobalFunction(
        session.errors, new Signature("now()", 0, ANY), _ -> team.agree(time.getAsDouble()));
  }

  private GlobalFunction printer(String name, PrintStream stream) {
    return new GlobalFunction(
        session.errors,
        new Signature(name + "(...values)", 0, ANY),
        call -> {
          stream.println(session.formatter.line(call.all()));
          return session.prelude.undefined();
        });
  }
}
