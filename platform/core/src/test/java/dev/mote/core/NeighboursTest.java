package dev.mote.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Pair;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class NeighboursTest {
  @RegisterExtension final Worlds worlds = new Worlds();

  static IntStream seeds() {
    return IntStream.range(0, 120);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void pairsAndStagesFindWhatAnAllPairsSearchFinds(int seed) {
    Random random = new Random(seed * 7919L);
    double scale = Math.pow(10, random.nextInt(-9, 7));
    World world = randomWorld(random, scale);
    double longest =
        0.999
            * IntStream.range(0, world.dimensions())
                .mapToDouble(world.box()::size)
                .min()
                .orElseThrow()
            / 2;
    double[] ranges = {longest * random.nextDouble(0.05, 1), longest * random.nextDouble(0.05, 1)};
    world.move();
    Field compiled = sumNeighbourIds(world, "compiled", ranges, 0);
    Field plain = sumNeighbourIds(world, "plain", ranges, 1);
    for (int step = 0; step < 12; step++) {
      world.step();
      assertThat(world.column(compiled)).isEqualTo(idSums(world, ranges[0]));
      assertThat(world.column(plain)).isEqualTo(idSums(world, ranges[1]));
      switch (random.nextInt(8)) {
        case 0 ->
            world.add(
                Map.of(
                    Field.X,
                    world.box().origin(0),
                    Field.Y,
                    world.box().origin(1),
                    Field.Z,
                    lowZ(world)));
        case 1 -> world.particles().getFirst().add(Field.X, scale * random.nextGaussian() / 4);
        case 2 -> ranges[random.nextInt(2)] = longest * random.nextDouble(0.05, 1);
        default -> {}
      }
    }
    double anyRange = scale * random.nextDouble(0.1, 30);
    assertThat(ids(world.pairs(anyRange))).isEqualTo(ids(allPairs(world, anyRange)));
  }

  private static double lowZ(World world) {
    return world.dimensions() == 3 ? world.box().origin(2) : 0;
  }

  private World randomWorld(Random random, double scale) {
    int dimensions = random.nextInt(2, 4);
    Box box =
        Box.of(random.doubles(dimensions, 4 * scale, 20 * scale).toArray())
            .withOrigin(random.doubles(dimensions, -100 * scale, 100 * scale).toArray())
            .withEdges(
                random
                    .ints(dimensions, 0, 3)
                    .mapToObj(i -> List.of(Edge.values()).get(i))
                    .toArray(Edge[]::new));
    WorldOptions options = WorldOptions.of(box).withDt(random.nextDouble(0.01, 0.3));
    World world =
        worlds.start(
            random.nextBoolean()
                ? options
                : options.withCell(scale * Math.pow(10, random.nextDouble(-3, 2))));
    double spread = random.nextBoolean() ? 1 : 0.2;
    world.add(
        random.nextInt(1, 200),
        (p, i) -> {
          for (int axis = 0; axis < dimensions; axis++) {
            boolean far = box.edge(axis) == Edge.OPEN && random.nextInt(20) == 0;
            double share =
                far
                    ? random.nextGaussian() * Math.pow(10, random.nextInt(13))
                    : spread * random.nextDouble();
            p.set(Field.position(axis), box.origin(axis) + share * box.size(axis));
            p.set(Field.velocity(axis), scale * random.nextGaussian() / 2);
          }
        });
    return world;
  }

  private static Field sumNeighbourIds(World world, String name, double[] ranges, int which) {
    Field sum = world.addField(name, 0);
    Rule rule =
        which == 0
            ? new Rule.Compiled(code -> code.p().add(sum, code.q().get(Field.ID)))
            : Worlds.plain(visit -> {
              visit.p().add(sum, visit.q().get(Field.ID));
              return 0;
            });
    world.define(
        StageSpec.of(StageKind.EACH_PAIR, name).withRange(() -> ranges[which]).withReset(sum, 0),
        rule);
    return sum;
  }

  /** No particle is removed in these worlds, so ids run from 1 with no gap. */
  private static List<Pair> allPairs(World world, double range) {
    double[][] points = Worlds.positions(world);
    List<Pair> pairs = new ArrayList<>();
    for (int a = 0; a < points.length; a++) {
      for (int b = a + 1; b < points.length; b++) {
        double r = world.box().distance(points[a], points[b]);
        if (r < range) {
          pairs.add(new Pair(a + 1, b + 1, r));
        }
      }
    }
    return pairs;
  }

  private static double[] idSums(World world, double range) {
    double[] sums = new double[(int) world.count()];
    for (Pair pair : allPairs(world, range)) {
      sums[(int) pair.lowerId() - 1] += (double) pair.higherId();
      sums[(int) pair.higherId() - 1] += (double) pair.lowerId();
    }
    return sums;
  }

  private static List<Long> ids(List<Pair> pairs) {
    return pairs.stream().map(pair -> pair.lowerId() << 32 | pair.higherId()).toList();
  }

  @Test
  void threadedListsMissNoPair() {
    World world = Worlds.softDiscs(worlds.engine(3), 70, "verlet");
    Field sum = sumNeighbourIds(world, "sum", new double[] {1.1}, 0);
    world.step(60);
    assertThat(world.column(sum)).isEqualTo(idSums(world, 1.1));
  }

  @Test
  void checksForEachParticleDoNotGrowWithTheCount() {
    World small = Worlds.softDiscs(worlds.engine(1), 40, "verlet");
    World large = Worlds.softDiscs(worlds.engine(1), 200, "verlet");
    small.step(30);
    large.step(30);
    assertThat(large.measure().checks()).isPositive().isLessThan(1.3 * small.measure().checks());
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1e12})
  void aClusterInAHugeBoxIsNotCheckedAgainstItself(double offset) {
    World world = worlds.start(WorldOptions.of(Box.of(1e9, 1e9)));
    world.add(Map.of(Field.X, 9e8, Field.Y, 9e8));
    world.add(
        10_000,
        (p, i) -> {
          p.set(Field.X, offset + i % 100);
          p.set(Field.Y, Math.floorDiv(i, 100));
        });
    sumNeighbourIds(world, "sum", new double[] {1.5}, 0);
    world.step();
    assertThat(world.measure().checks()).isLessThan(200);
  }
}
