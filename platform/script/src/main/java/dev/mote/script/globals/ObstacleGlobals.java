package dev.mote.script.globals;

import dev.mote.api.MoteException;
import dev.mote.api.Obstacle;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.script.interop.Arguments;
import dev.mote.script.interop.CallOptions;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Signature;
import dev.mote.script.objects.ParticleObject;
import dev.mote.script.session.ScriptSession;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The global that defines obstacles. */
record ObstacleGlobals(ScriptSession session) {
  private static final List<String> SHAPE_KEYS =
      List.of("center", "radius", "min", "max", "from", "to");
  private static final List<String> KEYS =
      Stream.concat(SHAPE_KEYS.stream(), Stream.of("bounce", "friction", "velocity")).toList();

  void register(Globals globals) {
    globals.function(new Signature("obstacle(name, shape)", 2, 2, KEYS), this::obstacle);
  }

  private Object obstacle(Arguments call) {
    World world = session.world();
    CallOptions options = call.options(1);
    double[] velocity =
        options.find("velocity", JsValues::numbers).orElse(new double[world.dimensions()]);
    world.box().requireOnePerAxis("velocity", velocity.length);
    DoubleStream.of(velocity).forEach(part -> Require.finite("velocity", part));
    Obstacle obstacle =
        world.obstacle(
            JsValues.text("an obstacle's name", call.get(0)),
            shape(options),
            options.number("bounce").orElse(1),
            options.number("friction").orElse(0));
    obstacle.setVelocity(velocity);
    return session.handle(obstacle);
  }

  private Shape shape(CallOptions options) {
    List<String> keys = SHAPE_KEYS.stream().filter(options.given()::containsKey).toList();
    return switch (String.join(", ", keys)) {
      case "center, radius" ->
          new Shape.Ball(point(options, "center"), options.number("radius").orElseThrow());
      case "min, max" -> new Shape.Block(point(options, "min"), point(options, "max"));
      case "from, to" -> new Shape.Segment(point(options, "from"), point(options, "to"));
      default ->
          throw new MoteException(
              "an obstacle's shape is { center, radius }, { min, max } or { from, to }");
    };
  }

  private double[] point(CallOptions options, String key) {
    return ParticleObject.point(session.world(), key, options.required(key));
  }
}
