package dev.mote.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Lattice;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ContactTest {
  @RegisterExtension final Worlds worlds = new Worlds();

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  private static Field sumContacts(World world) {
    Field sum = world.addField("sum", 0);
    world.define(
        StageSpec.of(StageKind.EACH_PAIR, "touch").withContact().withReset(sum, 0),
        Rule.ofPair((_, p, q) -> p.add(sum, q.get(Field.ID))));
    return sum;
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void contactsEqualAnAllPairsSearchAmongMixedSizes(int seed) {
    Random random = new Random(seed * 6151L);
    int dimensions = 2 + seed % 2;
    Edge[] edges =
        random.ints(dimensions, 0, 3).mapToObj(List.of(Edge.values())::get).toArray(Edge[]::new);
    World world =
        worlds.start(
            WorldOptions.of(Box.of(random.doubles(dimensions, 13, 20).toArray()).withEdges(edges))
                .withDt(0.05));
    world.add(
        300,
        (p, i) -> {
          for (int axis = 0; axis < dimensions; axis++) {
            p.set(Field.position(axis), random.nextDouble(13));
            p.set(Field.velocity(axis), random.nextGaussian());
          }
          p.set(
              Field.RADIUS,
              i < seed * seed / 8 ? random.nextDouble(0.8, 3) : random.nextDouble(0.4));
        });
    world.move();
    Field sum = sumContacts(world);
    for (int step = 0; step < 10; step++) {
      world.step();
      double[][] points = Worlds.positions(world);
      double[] radii = world.column(Field.RADIUS);
      double[] expected = new double[points.length];
      for (int a = 0; a < points.length; a++) {
        for (int b = 0; b < points.length; b++) {
          expected[a] +=
              a != b && world.box().distance(points[a], points[b]) < radii[a] + radii[b]
                  ? b + 1
                  : 0;
        }
      }
      assertThat(world.column(sum)).isEqualTo(expected);
      if (random.nextInt(3) == 0) {
        world
            .particle(random.nextInt(1, 300))
            .orElseThrow()
            .set(Field.RADIUS, random.nextDouble(3.2));
      }
    }
  }

  @Test
  void aFewGiantsHardlyAddToTheChecks() {
    World world = worlds.start(WorldOptions.of(Box.of(200, 200)));
    world.lattice(Lattice.of(Lattice.Kind.SQUARE, 1), (_, _) -> {});
    sumContacts(world);
    world.step();
    double without = world.measure().checks();
    for (int i = 0; i < 4; i++) {
      world.add(Map.of(Field.X, 40.0 * i + 30, Field.Y, 100.0, Field.RADIUS, 10.0));
    }
    world.step();
    assertThat(world.measure().checks()).isLessThan(1.2 * without);
  }

  /** The giants lie apart and touch nothing. A third of them or more are no longer "a few". */
  @ParameterizedTest
  @CsvSource({"2, 102, 0.5", "2, 20000, 0.5", "2, 3000, 0", "3, 102, 0.5", "3, 5000, 0.5"})
  void anyNumberOfGiantsLeavesTheSmallWithShortLists(int dimensions, int giants, double radius) {
    double side = Math.pow(10_000, 1.0 / dimensions);
    World world =
        worlds.start(
            WorldOptions.of(Box.of(DoubleStream.generate(() -> side).limit(dimensions).toArray())));
    sumContacts(world);
    world.add(
        giants,
        (p, i) -> {
          p.set(Field.RADIUS, 50 / (1.0 + i % 7));
          p.set(Field.X, -200 - 150.0 * (i % 100));
          p.set(Field.Y, 150.0 * Math.floorDiv(i, 100));
        });
    world.step();
    Random random = new Random(1);
    world.add(
        10_000,
        (p, _) -> {
          p.set(Field.RADIUS, radius);
          IntStream.range(0, dimensions)
              .forEach(axis -> p.set(Field.position(axis), random.nextDouble(side)));
        });
    world.step();
    assertThat(world.checks()).isLessThan(dimensions == 2 ? 40 : 100);
  }

  @Test
  void aFailedStepAmongManyGiantsChangesNoBit() {
    assertThat(mixture(true)).isEqualTo(mixture(false));
  }

  private String mixture(boolean failing) {
    World world = worlds.start(WorldOptions.of(Box.of(40, 40).withEdges(Edge.WRAP)).withDt(0.02));
    Random random = new Random(2);
    world.add(
        2000,
        (p, i) -> {
          p.set(Field.RADIUS, i < 100 ? 2 : 0.3);
          p.set(Field.X, random.nextDouble(40));
          p.set(Field.Y, random.nextDouble(40));
        });
    world.define(
        StageSpec.of(StageKind.REPEL, "push").withContact(),
        Rule.ofLaw((r, p, q) -> p.get(Field.RADIUS).add(q.get(Field.RADIUS)).sub(r)));
    world.move();
    for (int i = 0; i < 15; i++) {
      world.step(2);
      if (failing) {
        world.every("fault", 1, () -> world.field("missing"));
        assertThatThrownBy(world::step).hasMessageContaining("missing");
        world.stage("fault").remove();
      }
    }
    return world.hash();
  }
}
