package dev.mote.script.globals;

import dev.mote.api.Clusters;
import dev.mote.api.GroupMeasurement;
import dev.mote.api.Measurement;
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
    globals.function(new Signature("total(p => number)", 1, 1), this::total);
    globals.function(new Signature("measure({ of })", 0, 1, "of"), this::measure);
    globals.function(new Signature("clusters({ range })", 1, 1, "range"), this::clusters);
    globals.function(new Signature("hash()", 0, 0), _ -> session.world().hash());
  }

  private Object distance(Arguments call) {
    World world = session.world();
    double[] a = ParticleObject.point(world, "a point", call.get(0));
    return world.box().distance(a, ParticleObject.point(world, "a point", call.get(1)));
  }

  private Object total(Arguments call) {
    World world = session.world();
    Value term = JsValues.function("what total sums", call.get(0));
    return session.callbacks.total(world, term);
  }

  private Object pairs(Arguments call) {
    Prelude prelude = session.prelude;
    return prelude.array(
        session.world().pairs(JsValues.number("range", call.get(0))).stream()
            .map(pair -> List.of((double) pair.lowerId(), (double) pair.higherId(), pair.r()))
            .map(prelude::array)
            .toList());
  }

  private Object clusters(Arguments call) {
    Value range = call.options(0).required("range");
    Clusters found = session.world().clusters(JsValues.number("range", range));
    Map<String, Object> members = new LinkedHashMap<>();
    members.put("count", (double) found.count());
    members.put("sizes", session.prelude.array(Arrays.stream(found.sizes()).boxed().toList()));
    members.put(
        "labels",
        session.prelude.float64Array(Arrays.stream(found.labels()).asDoubleStream().toArray()));
    return session.prelude.object(members);
  }

  private Object measure(Arguments call) {
    Value of = call.options(0).given().get("of");
    if (of == null) {
      return measureAll();
    }
    GroupMeasurement totals = session.world().measure(StageGlobals.types("of", of));
    Map<String, Object> members = new LinkedHashMap<>();
    members.put("count", (double) totals.count());
    members.put("kinetic", totals.kinetic());
    members.put("temperature", totals.temperature());
    members.put("momentum", session.prelude.array(totals.momentum()));
    return session.prelude.object(members);
  }

  private Object measureAll() {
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
    members.put(
        "pressureTensor",
        session.prelude.array(
            totals.pressureTensor().stream().map(session.prelude::array).toList()));
    members.put("momentum", session.prelude.array(totals.momentum()));
    members.put("checks", totals.checks());
    return session.prelude.object(members);
  }
}
