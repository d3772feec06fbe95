package dev.mote.molecular;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Lattice;
import dev.mote.api.Particle;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Callable;
import dev.mote.core.Mote;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Worlds with the plugin installed, which must give no warning. */
final class MolecularFixture implements AfterEachCallback {
  private final List<Engine> engines = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  World world(Box box, int threads) {
    engines.add(
        Mote.engine(Engine.Settings.defaults().withThreads(threads).withWarnings(warnings::add)));
    reload();
    return engines.getLast().newWorld(WorldOptions.of(box).withDt(0.005));
  }

  /** That of the newest world. */
  Engine engine() {
    return engines.getLast();
  }

  void reload() {
    List<Behaviour> behaviours = new ArrayList<>();
    ServiceLoader.load(Behaviour.class).forEach(behaviours::add);
    engines.getLast().extensions().install("molecular", behaviours);
  }

  static Box wrapped(int dimensions, double side) {
    double[] size = new double[dimensions];
    Arrays.fill(size, side);
    return Box.of(size).withEdges(Edge.WRAP);
  }

  /** A square or cubic lattice of spacing 1.125, at temperature 1. */
  World crystal(int dimensions, int cells, int threads) {
    World world = world(wrapped(dimensions, 1.125 * cells), threads);
    world.lattice(
        Lattice.of(dimensions == 2 ? Lattice.Kind.SQUARE : Lattice.Kind.CUBIC, 1.125),
        (_, _) -> {});
    world.thermalize(1);
    return world;
  }

  static double distance(World world, Particle p, Particle q) {
    return world
        .box()
        .length(
            p.get(Field.X) - q.get(Field.X),
            p.get(Field.Y) - q.get(Field.Y),
            p.get(Field.Z) - q.get(Field.Z));
  }

  static Object member(@Nullable Object object, String name) {
    return requireNonNull(((Map<?, ?>) requireNonNull(object)).get(name));
  }

  static @Nullable Object call(@Nullable Object offer, String name) {
    return ((Callable) member(offer, name)).call(List.of());
  }

  static double result(@Nullable Object offer, String name) {
    return (Double) member(call(offer, "result"), name);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    engines.forEach(Engine::close);
    assertThat(warnings).isEmpty();
  }
}
