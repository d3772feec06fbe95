package dev.mote.bench;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Point;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.MedianRange;
import dev.mote.core.Mote;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/** The cost from Java of a {@code near} that finds about ten among a million, at random places. */
record NearQueries(String name) implements Measure {
  private static final int PARTICLES = 1_000_000;
  private static final int QUERIES = 500_000;
  private static final int WARM_UP_QUERIES = 3_000_000;
  private static final double FOUND = 10;

  @Override
  public List<String> take(BenchSetup setup) {
    return List.of(
        "near: a million particles at random in a wrapped box, one thread",
        take(setup, Box.of(1000, 1000), Math.sqrt(FOUND / Math.PI)),
        take(setup, Box.of(100, 100, 100), Math.cbrt(FOUND / (4 * Math.PI / 3))));
  }

  private static String take(BenchSetup setup, Box box, double radius) {
    try (Engine engine = Mote.engine(Engine.Settings.defaults().withThreads(1))) {
      World world = engine.newWorld(WorldOptions.of(box.withEdges(Edge.WRAP)));
      SplittableRandom random = new SplittableRandom(1);
      world.add(
          PARTICLES,
          (p, _) -> {
            for (int axis = 0; axis < box.dimensions(); axis++) {
              p.set(Field.position(axis), random.nextDouble(box.size(axis)));
            }
          });
      double buildSeconds = ask(world, radius, random, 1).seconds();
      // Long enough for the JIT, and for the heap to have been touched once.
      double found = (double) ask(world, radius, random, WARM_UP_QUERIES).found() / WARM_UP_QUERIES;
      MedianRange micros =
          MedianRange.of(
              DoubleStream.generate(
                      () -> ask(world, radius, random, QUERIES).seconds() * 1e6 / QUERIES)
                  .limit(setup.repeats()));
      return String.format(
          Locale.ROOT,
          "  %dD: %s µs a query, finding %.1f; the first, which builds the index, %.2f s",
          box.dimensions(),
          micros.text(2),
          found,
          buildSeconds);
    }
  }

  private record Batch(double seconds, long found) {}

  private static Batch ask(World world, double radius, SplittableRandom random, int queries) {
    double[] at = new double[world.dimensions()];
    long found = 0;
    long start = System.nanoTime();
    for (int query = 0; query < queries; query++) {
      for (int axis = 0; axis < at.length; axis++) {
        at[axis] = random.nextDouble(world.box().size(axis));
      }
      found += world.near(Point.of(at), radius).size();
    }
    return new Batch((double) (System.nanoTime() - start) / 1e9, found);
  }
}
