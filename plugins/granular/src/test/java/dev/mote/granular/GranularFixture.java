package dev.mote.granular;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.core.Mote;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Worlds with the plugin installed. A test must take any warning that it expects. */
final class GranularFixture implements AfterEachCallback {
  static final Map<String, Object> HERTZ = Map.of("youngs", 1e5, "poisson", 0.3);
  static final Map<String, Object> HOOKE = Map.of("model", "hooke", "stiffness", 1e4);

  final List<String> warnings = new ArrayList<>();
  private final List<Engine> engines = new ArrayList<>();

  /** A box of side 20 with walls, and with no stages yet. */
  World empty(int dimensions, double dt, int threads) {
    Engine engine =
        Mote.engine(Engine.Settings.defaults().withThreads(threads).withWarnings(warnings::add));
    engines.add(engine);
    engine.extensions().install("granular", List.of(new Granular()));
    Box box = dimensions == 2 ? Box.of(20, 20) : Box.of(20, 20, 20);
    return engine.newWorld(WorldOptions.of(box.withEdges(Edge.WALL)).withDt(dt));
  }

  World world(int dimensions, double dt, Map<String, Object> options) {
    World world = empty(dimensions, dt, 1);
    world.use("granular", options);
    world.move();
    return world;
  }

  Engine engine() {
    return engines.getLast();
  }

  /** The options with more names and values, given in turns. */
  static Map<String, Object> with(Map<String, Object> options, Object... more) {
    Map<String, Object> all = new HashMap<>(options);
    for (int i = 0; i < more.length; i += 2) {
      all.put((String) more[i], more[i + 1]);
    }
    return all;
  }

  static Map<String, Object> model(String name) {
    return name.equals("hertz") ? HERTZ : HOOKE;
  }

  /** A grain of radius 0.5 and mass 1, halfway along z in 3D. */
  static Particle grain(World world, double x, double y, double vx, double vy) {
    double z = world.dimensions() == 3 ? 10 : 0;
    return world.add(Map.of(Field.X, x, Field.Y, y, Field.Z, z, Field.VX, vx, Field.VY, vy));
  }

  static void pull(World world, double x, double y) {
    world.force(
        "weight",
        p -> {
          p.add(Field.FX, x);
          p.add(Field.FY, y);
        });
  }

  @Override
  public void afterEach(ExtensionContext context) {
    engines.forEach(Engine::close);
    assertThat(warnings).isEmpty();
  }
}
