package dev.mote.script.globals;

import dev.mote.api.Field;
import dev.mote.api.Measurement;
import dev.mote.api.Particle;
import dev.mote.api.World;
import dev.mote.script.interop.Arguments;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Prelude;
import dev.mote.script.interop.Signature;
import dev.mote.script.objects.ParticleObject;
import dev.mote.script.session.ScriptSession;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Value;

/** The globals that ask about a world and change nothing. */
record QueryGlobals(ScriptSession session) {
  void register(Globals globals) {
    globals.function(new Signature("distance(a, b)", 2, 2), this::distance);
    globals.function(new Signature("pairs(range)", 1, 1), this::pairs);
    globals.function(new Signature("measure()", 0, 0), _ -> measure());
    globals.function(new Signature("hash()", 0, 0), _ -> session.world().hash());
  }

  /** Reads a point: a particle, or an array with a number for each axis. */
  static double[] point(World world, String what, Value value) {
    if (JsValues.proxy(value) instanceof ParticleObject handle) {
      Particle particle = handle.particle();
      double[] position = new double[world.dimensions()];
      Arrays.setAll(position, axis -> particle.get(Field.position(axis)));
      return position;
    }
    if (!value.hasArrayElements()) {
      throw JsValues.refusal(what, "an array of coordinates or a particle", value);
    }
    double[] position = JsValues.numbers(what, value);
    world.box().requireOnePerAxis(what, position.length);
    return position;
  }

  private Object distance(Arguments call) {
    World world = session.world();
    return world
        .box()
        .distance(point(world, "a point", call.get(0)), point(world, "a point", call.get(1)));
  }

  private Object pairs(Arguments call) {
    Prelude prelude = session.prelude();
    return prelude.array(
        session.world().pairs(JsValues.number("range", call.get(0))).stream()
            .map(pair -> List.of((double) pair.lowerId(), (double) pair.higherId(), pair.r()))
            .map(prelude::array)
            .toList());
  }

  private Object measure() {
    Measurement totals = session.world().measure();
    Map<String, Object> members = new LinkedHashMap<>();
    members.put("step", (double) totals.step());
    members.put("time", totals.time());
    members.put("count", (double) totals.count());
    members.put("kinetic", totals.kinetic());
    members.put("potential", totals.potential());
    members.put("energy", totals.energy());
    members.put("virial", totals.virial());
    members.put("temperature", totals.temperature());
    members.put("pressure", totals.pressure());
    members.put("momentum", session.prelude().array(totals.momentum()));
    members.put("checks", totals.checks());
    return session.prelude().object(members);
  }
}
