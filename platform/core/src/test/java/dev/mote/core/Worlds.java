package dev.mote.core;

import dev.mote.api.Box;
import dev.mote.api.Callback;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Lattice;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Starts worlds for a test, and closes their engines after it. */
final class Worlds implements AfterEachCallback {
  private final List<Engine> engines = new ArrayList<>();

  Engine engine(int threads) {
    engines.add(Mote.engine(Engine.Settings.defaults().withThreads(threads)));
    return engines.getLast();
  }

  World start(WorldOptions options) {
    return engine(2).newWorld(options);
  }

  /** Warm soft discs in a wrapped square, about side² of them. */
  static World softDiscs(Engine engine, int side, String integrator) {
    Box box = Box.of(side, side).withEdges(Edge.WRAP);
    World world = engine.newWorld(WorldOptions.of(box).withIntegrator(integrator));
    world.lattice(Lattice.of(Lattice.Kind.SQUARE, 1), (p, i) -> {});
    world.thermalize(4);
    return repellingSoftly(world);
  }

  static World repellingSoftly(World world) {
    world.define(
        StageSpec.of(StageKind.REPEL, "soft").withRange(1.1),
        new Rule.Compiled(code -> code.result(code.r().neg().add(1.1).mul(100))));
    world.move();
    return world;
  }

  static Rule plain(Callback callback) {
    return new Rule.Plain(callback);
  }

  static double[][] positions(World world) {
    double[][] points = new double[(int) world.count()][world.dimensions()];
    for (int axis = 0; axis < world.dimensions(); axis++) {
      double[] values = world.column(Field.position(axis));
      for (int i = 0; i < points.length; i++) {
        points[i][axis] = values[i];
      }
    }
    return points;
  }

  @Override
  public void afterEach(ExtensionContext context) {
    engines.forEach(Engine::close);
  }
}
