package dev.mote.script.objects;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.api.Obstacle.Geometry;
import dev.mote.script.interop.EngineObject;
import dev.mote.script.interop.Prelude;
import dev.mote.script.interop.ScriptErrors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Value;

/** An obstacle's mesh at one moment. Its arrays are made when they are first read. */
final class MeshObject extends EngineObject {
  private final Prelude prelude;
  private final Geometry.Mesh mesh;
  private final Map<String, Value> arrays = new HashMap<>();

  MeshObject(ScriptErrors errors, Geometry.Mesh mesh) {
    super(errors);
    this.prelude = errors.prelude();
    this.mesh = mesh;
  }

  @Override
  protected List<String> keys() {
    return List.of("vertices", "triangles");
  }

  @Override
  protected boolean has(String key) {
    return keys().contains(key);
  }

  @Override
  protected Object read(String key) {
    return arrays.computeIfAbsent(key, _ -> prelude.frozenRows(numbers(key), 3));
  }

  private double[] numbers(String key) {
    return switch (key) {
      case "vertices" -> mesh.vertices();
      case "triangles" -> IntStream.of(mesh.triangles()).asDoubleStream().toArray();
      default -> throw Names.unknown("mesh property", key, keys());
    };
  }

  @Override
  protected void write(String key, Value value) {
    throw new MoteException("a mesh is read-only; define the obstacle again to change it");
  }

  @Override
  protected String summary() {
    int triangles = mesh.triangles().length / 3;
    return "[Mesh: %d vertices, %d triangle%s]"
        .formatted(mesh.vertices().length / 3, triangles, triangles == 1 ? "" : "s");
  }
}
