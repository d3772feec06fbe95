package dev.mote.script.objects;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.api.Obstacle;
import dev.mote.api.Obstacle.Shape;
import dev.mote.script.interop.EngineObject;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Prelude;
import dev.mote.script.interop.ScriptErrors;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.graalvm.polyglot.Value;

/** An obstacle as scripts see it. */
public final class ObstacleObject extends EngineObject {
  private final Prelude prelude;
  private final Obstacle obstacle;

  public ObstacleObject(ScriptErrors errors, Obstacle obstacle) {
    super(errors);
    this.prelude = errors.prelude();
    this.obstacle = obstacle;
  }

  private Map<String, Object> members() {
    Map<String, Object> members = new LinkedHashMap<>();
    members.put("name", obstacle.name());
    switch (obstacle.shape()) {
      case Shape.Ball ball -> put(members, "center", ball.center(), "radius", ball.radius());
      case Shape.Block block -> put(members, "min", block.min(), "max", block.max());
      case Shape.Segment segment -> put(members, "from", segment.from(), "to", segment.to());
    }
    put(members, "bounce", obstacle.bounce(), "friction", obstacle.friction());
    put(members, "velocity", obstacle.velocity(), "impulse", obstacle.impulse());
    return members;
  }

  private static void put(
      Map<String, Object> members, String key, Object value, String otherKey, Object other) {
    members.put(key, value);
    members.put(otherKey, other);
  }

  @Override
  protected List<String> keys() {
    return List.copyOf(members().keySet());
  }

  @Override
  protected boolean has(String key) {
    return key.equals("remove") || keys().contains(key);
  }

  @Override
  protected Object read(String key) {
    return switch (key.equals("remove") ? method(obstacle::remove) : members().get(key)) {
      case null -> throw unknown(key);
      case double[] parts -> prelude.frozenArray(DoubleStream.of(parts).boxed().toList());
      case Object plain -> plain;
    };
  }

  @Override
  protected void write(String key, Value value) {
    if (!key.equals("velocity")) {
      throw has(key)
          ? new MoteException(
              "an obstacle's " + key + " is read-only; define the obstacle again to change it")
          : unknown(key);
    }
    obstacle.setVelocity(JsValues.numbers(key, value));
  }

  private MoteException unknown(String key) {
    return Names.unknown("obstacle property", key, keys());
  }
}
