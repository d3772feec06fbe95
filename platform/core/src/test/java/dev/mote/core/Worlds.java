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
import java.util.Random;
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

  /** Moving particles at random in a flat box. One in 50 has type 2, and the others 0 or 1. */
  World crowd(int threads, int count, Edge... edges) {
    World world =
        engine(threads)
            .newWorld(
                WorldOptions.of(Box.of(40, 30).withOrigin(-5, 2).withEdges(edges)).withDt(0.1));
    Random random = new Random(3);
    world.add(
        count,
        (p, i) -> {
          p.set(Field.X, random.nextDouble(-5, 35));
          p.set(Field.Y, random.nextDouble(2, 32));
          p.set(Field.VX, random.nextGaussian());
          p.set(Field.TYPE, i % 50 == 0 ? 2 : i % 2);
        });
    return world;
  }
}
