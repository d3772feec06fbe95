package dev.mote.script.globals;

import dev.mote.api.Link;
import dev.mote.api.MoteException;
import dev.mote.api.Obstacle;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.Particle;
import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.script.interop.Arguments;
import dev.mote.script.interop.CallOptions;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Signature;
import dev.mote.script.objects.LinkObject;
import dev.mote.script.objects.ObstacleObject;
import dev.mote.script.objects.ParticleObject;
import dev.mote.script.session.ScriptSession;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.graalvm.polyglot.Value;

/** The globals for links, obstacles and totals. */
record LinkGlobals(ScriptSession session) {
  private static final List<String> SHAPE_KEYS =
      List.of("center", "radius", "min", "max", "from", "to");
  private static final List<String> OBSTACLE_KEYS =
      List.of("center", "radius", "min", "max", "from", "to", "bounce", "friction", "velocity");

  void register(Globals globals) {
    globals.function(
        new Signature("link(set, a, b, { rest, ... })", 3, 4, List.of("rest")), this::link);
    globals.function(new Signature("unlink(set, a, b)", 3, 3), this::unlink);
    globals.function(
        new Signature("links(set)", 1, 1),
        call ->
            session
                .prelude()
                .array(session.world().links(set(call)).stream().map(this::handle).toList()));
    globals.function(new Signature("obstacle(name, shape)", 2, 2, OBSTACLE_KEYS), this::obstacle);
    globals.function(
        new Signature("total(p => number)", 1, 1),
        call ->
            session
                .world()
                .total(
                    session
                        .callbacks()
                        .term(session.world(), JsValues.function("what total sums", call.get(0)))));
  }

  private static String set(Arguments call) {
    return JsValues.text("the name of a set of links", call.get(0));
  }

  private static Particle end(Arguments call, int index) {
    return ParticleObject.of("each end of a link", call.get(index));
  }

  private Object link(Arguments call) {
    // When a watched file is applied again, its particles are not added again either.
    if (session.revisions().skipping()) {
      return session.prelude().undefined();
    }
    Map<String, Double> numbers = new LinkedHashMap<>();
    if (call.has(3)) {
      Value given = JsValues.object("a link's numbers", call.get(3));
      session
          .prelude()
          .keys(given)
          .forEach(key -> numbers.put(key, JsValues.fieldValue(key, given.getMember(key))));
    }
    return handle(session.world().link(set(call), end(call, 1), end(call, 2), numbers));
  }

  private Object unlink(Arguments call) {
    return !session.revisions().skipping()
        && session.world().unlink(set(call), end(call, 1), end(call, 2));
  }

  private Object handle(Link link) {
    World world = session.world();
    return new LinkObject(
        session.errors(), link, particle -> session.handles().of(world, particle));
  }

  private Object obstacle(Arguments call) {
    World world = session.world();
    CallOptions options = call.options(1);
    double[] velocity =
        options
            .find("velocity")
            .map(given -> JsValues.numbers("velocity", given))
            .orElse(new double[world.dimensions()]);
    world.box().requireOnePerAxis("velocity", velocity.length);
    DoubleStream.of(velocity).forEach(part -> Require.finite("velocity", part));
    Obstacle obstacle =
        world.obstacle(
            JsValues.text("an obstacle's name", call.get(0)),
            shape(options),
            options.number("bounce").orElse(1),
            options.number("friction").orElse(0));
    obstacle.setVelocity(velocity);
    return new ObstacleObject(session.errors(), obstacle);
  }

  private Shape shape(CallOptions options) {
    Set<String> keys =
        SHAPE_KEYS.stream().filter(options.given()::containsKey).collect(Collectors.toSet());
    if (keys.equals(Set.of("center", "radius"))) {
      return new Shape.Ball(
          point(options, "center"), JsValues.number("radius", options.required("radius")));
    } else if (keys.equals(Set.of("min", "max"))) {
      return new Shape.Block(point(options, "min"), point(options, "max"));
    } else if (keys.equals(Set.of("from", "to"))) {
      return new Shape.Segment(point(options, "from"), point(options, "to"));
    }
    throw new MoteException(
        "an obstacle's shape is { center, radius }, { min, max } or { from, to }");
  }

  private double[] point(CallOptions options, String key) {
    return QueryGlobals.point(session.world(), key, options.required(key));
  }
}
