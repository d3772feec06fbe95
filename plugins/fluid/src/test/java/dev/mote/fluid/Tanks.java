package dev.mote.fluid;

import dev.mote.api.Box;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Lattice;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.plugin.Callable;
import dev.mote.core.Mote;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;

/** Small scenes of a liquid with a spacing of 0.1, under a gravity of 1. */
abstract class Tanks {
  static final double SPACING = 0.1;
  final List<String> warnings = new ArrayList<>();
  private final List<Engine> engines = new ArrayList<>();

  record Tank(Engine engine, World world, Callable probe) {
    double pressureAt(double... point) {
      return (Double) Objects.requireNonNull(probe.call(List.of(point)));
    }

    /** Fills the part of the box from the origin to a corner. */
    Tank fill(Double... corner) {
      Lattice.Kind kind = Lattice.Kind.named(corner.length == 2 ? "square" : "cubic");
      List<Double> origin = Arrays.stream(corner).map(_ -> 0.0).toList();
      world.lattice(new Lattice(kind, SPACING, origin, List.of(corner)), (_, _) -> {});
      return this;
    }

    double topSpeed() {
      return world.particles().stream()
          .mapToDouble(
              p -> Math.hypot(Math.hypot(p.get(Field.VX), p.get(Field.VY)), p.get(Field.VZ)))
          .max()
          .orElseThrow();
    }
  }

  @AfterEach
  void close() {
    engines.forEach(Engine::close);
  }

  /** An empty tank, with the longest step that gets no warning. */
  Tank tank(Box box, Map<String, ?> options) {
    return tank(1, WorldOptions.of(box).withDt(0.004), options);
  }

  Tank tank(int threads, WorldOptions setting, Map<String, ?> options) {
    Engine engine =
        Mote.engine(Engine.Settings.defaults().withThreads(threads).withWarnings(warnings::add));
    engines.add(engine);
    engine.extensions().install("fluid", List.of(new Sph()));
    World world = engine.newWorld(setting);
    world.move();
    Map<String, Object> all =
        new HashMap<>(Map.of("spacing", SPACING, "soundSpeed", 15, "gravity", 1));
    all.putAll(options);
    Map<?, ?> result = (Map<?, ?>) Objects.requireNonNull(world.use("sph", all));
    return new Tank(engine, world, (Callable) Objects.requireNonNull(result.get("pressureAt")));
  }

  static double[] at(double... coordinates) {
    return coordinates;
  }
}
