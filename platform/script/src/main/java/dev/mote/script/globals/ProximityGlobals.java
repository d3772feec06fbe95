package dev.mote.script.globals;

import dev.mote.api.Hit;
import dev.mote.api.ObstacleHit;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.script.interop.Arguments;
import dev.mote.script.interop.CallOptions;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Signature;
import dev.mote.script.objects.ParticleObject;
import dev.mote.script.session.ScriptSession;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.graalvm.polyglot.Value;

/** The globals that find particles by position. */
record ProximityGlobals(ScriptSession session) {
  private static final double ANY = Double.POSITIVE_INFINITY;

  void register(Globals globals) {
    globals.function(new Signature("near(point, radius)", 2, 2), this::near);
    globals.function(
        new Signature("nearest(point, { count, radius, where })", 1, 2, "count", "radius", "where"),
        this::nearest);
    globals.function(new Signature("within(min, max)", 2, 2), this::within);
    globals.function(
        new Signature(
            "raycast(point, direction, { length, where, obstacles })",
            2,
            3,
            "length",
            "where",
            "obstacles"),
        this::raycast);
    globals.function(new Signature("offset(a, b)", 2, 2), this::offset);
    globals.function(
        new Signature("visible(a, b)", 2, 2),
        call -> session.world().visible(point(call.get(0)), point(call.get(1))));
  }

  private Object near(Arguments call) {
    return array(session.world().near(point(call.get(0)), JsValues.number("radius", call.get(1))));
  }

  private Object nearest(Arguments call) {
    CallOptions options = call.options(1);
    double count = options.number("count").orElse(1);
    long most = count == ANY ? Long.MAX_VALUE : Require.count("count", count);
    World world = session.world();
    Point from = point(call.get(0));
    return array(world.nearest(from, most, options.number("radius").orElse(ANY), filter(options)));
  }

  private Object within(Arguments call) {
    World world = session.world();
    return array(
        world.within(
            ParticleObject.point(world, "min", call.get(0)),
            ParticleObject.point(world, "max", call.get(1))));
  }

  private Object raycast(Arguments call) {
    CallOptions options = call.options(2);
    double[] direction = JsValues.numbers("direction", call.get(1));
    World world = session.world();
    Point from = point(call.get(0));
    double length = options.number("length").orElse(ANY);
    boolean obstacles = options.find("obstacles", JsValues::flag).orElse(false);
    Optional<Hit> hit = world.raycast(from, direction, length, filter(options));
    return (obstacles
            ? world.raycastObstacles(from, direction, length)
            : Optional.<ObstacleHit>empty())
        .filter(stop -> stop.distance() < hit.map(Hit::distance).orElse(ANY))
        .map(stop -> hit("obstacle", session.handle(stop.obstacle()), stop.distance()))
        .or(() -> hit.map(met -> hit("particle", session.handle(met.particle()), met.distance())))
        .orElse(session.prelude.undefined());
  }

  private Object hit(String key, Object target, double distance) {
    Map<String, Object> members = new LinkedHashMap<>();
    members.put(key, target);
    members.put("distance", distance);
    return session.prelude.object(members);
  }

  private Object offset(Arguments call) {
    double[] offset = session.world().offset(point(call.get(0)), point(call.get(1)));
    return session.prelude.array(DoubleStream.of(offset).boxed().toList());
  }

  private Point point(Value value) {
    return ParticleObject.place(session.world(), value);
  }

  private Predicate<Particle> filter(CallOptions options) {
    Value where = options.find("where", JsValues::function).orElse(null);
    return particle -> where == null || JsValues.isTruthy(where.execute(session.handle(particle)));
  }

  private Object array(List<Particle> particles) {
    return session.prelude.array(particles.stream().map(session::handle).toList());
  }
}
