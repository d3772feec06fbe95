package dev.mote.core;

import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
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
          p.set(Field.RADIUS, i < seed / 2 ? random.nextDouble(0.8, 3) : random.nextDouble(0.4));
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
}
