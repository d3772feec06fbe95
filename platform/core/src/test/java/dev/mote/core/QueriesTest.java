package dev.mote.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Hit;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class QueriesTest {
  private static final Predicate<Particle> ODD = p -> p.id() % 2 == 1;

  @RegisterExtension final Worlds worlds = new Worlds();

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void queriesAgreeWithLookingAtEveryParticleWhileTheWorldChanges(int seed) {
    Random random = new Random(seed * 104_729L);
    int dimensions = random.nextInt(2, 4);
    Box box =
        Box.of(random.doubles(dimensions, 5, 20).toArray())
            .withOrigin(random.doubles(dimensions, -5, 0).toArray())
            .withEdges(
                random
                    .ints(dimensions, 0, 2)
                    .mapToObj(i -> i == 0 ? Edge.OPEN : Edge.WRAP)
                    .toArray(Edge[]::new));
    World world = worlds.start(WorldOptions.of(box));
    world.add(seed % 10 == 0 ? 1500 : random.nextInt(60, 400), (p, _) -> scatter(p, random));
    world.move();
    for (int turn = 0; turn < 50; turn++) {
      List<Particle> all = world.particles();
      Particle some = all.get(random.nextInt(all.size()));
      Point point =
          random.nextBoolean()
              ? Point.of(some)
              : Point.of(random.doubles(dimensions, -25, 25).toArray());
      checkAround(
          world, point, random.nextInt(8) == 0 ? 1e13 : random.nextInt(1, 9), random.nextInt(6));
      checkWithin(
          world,
          random.ints(dimensions, -6, 6).asDoubleStream().toArray(),
          random.ints(dimensions, 0, 12).asDoubleStream().toArray());
      checkRay(world, point, random.doubles(dimensions, -1, 1).toArray(), random.nextDouble(40));
      switch (random.nextInt(10)) {
        case 0 -> world.step();
        case 1, 2, 3 -> some.remove();
        case 4, 5, 6 -> world.add(random.nextInt(4), (p, _) -> scatter(p, random));
        default -> scatter(some, random);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"2, WRAP", "3, WRAP", "3, OPEN"})
  void smallSearchesInACrowdFollowParticlesOutOfTheirCellsAndBack(int dimensions, Edge edge) {
    Random random = new Random(dimensions);
    Box box = (dimensions == 2 ? Box.of(20, 20) : Box.of(20, 20, 20)).withEdges(edge);
    World world = worlds.start(WorldOptions.of(box));
    world.add(
        12_000,
        (p, _) -> {
          for (int axis = 0; axis < dimensions; axis++) {
            p.set(Field.position(axis), random.nextDouble(20));
          }
        });
    for (Particle p : world.particles().subList(0, 10)) {
      Point home = Point.of(Point.of(p).in(box));
      for (double x : new double[] {p.x() * 0.9999, 19.9, 0.1, p.x()}) {
        p.set(Field.X, x);
        checkAround(world, home, 1, 3);
        checkAround(world, Point.of(Point.of(p).in(box)), 1, 3);
      }
      p.remove();
      checkAround(world, home, 1, 3);
    }
  }

  /** Whole coordinates make ties, and a few particles are very far away. */
  private static void scatter(Particle p, Random random) {
    boolean whole = random.nextBoolean();
    for (int axis = 0; axis < 3; axis++) {
      double x = random.nextInt(600) == 0 ? 1e12 : random.nextDouble(-5, 15);
      p.set(Field.position(axis), whole ? Math.rint(x) : x);
      p.set(Field.velocity(axis), 30 * random.nextGaussian());
    }
    p.set(Field.RADIUS, random.nextInt(50) == 0 ? 3 : random.nextDouble(0.5));
  }

  private static void checkAround(World world, Point point, double radius, int count) {
    Box box = world.box();
    List<Particle> expected =
        world.particles().stream()
            .filter(p -> p.id() != point.particleId())
            .filter(p -> box.distance(point.in(box), Point.of(p).in(box)) < radius)
            .sorted(
                Comparator.comparingDouble(p -> box.distance(point.in(box), Point.of(p).in(box))))
            .toList();
    assertThat(world.near(point, radius)).isEqualTo(expected);
    assertThat(world.nearest(point, count, radius, ODD))
        .isEqualTo(expected.stream().filter(ODD).limit(count).toList());
  }

  private static void checkWithin(World world, double[] min, double[] max) {
    Predicate<Particle> inside =
        p ->
            IntStream.range(0, min.length)
                .allMatch(
                    a -> p.get(Field.position(a)) >= min[a] && p.get(Field.position(a)) < max[a]);
    assertThat(world.within(min, max))
        .isEqualTo(world.particles().stream().filter(inside).toList());
  }

  private static void checkRay(World world, Point from, double[] direction, double length) {
    Optional<Hit> expected =
        world.particles().stream()
            .filter(ODD.and(p -> p.id() != from.particleId()))
            .map(p -> new Hit(p, entry(from.in(world.box()), direction, p)))
            .filter(hit -> hit.distance() >= 0 && hit.distance() <= length)
            .min(Comparator.comparingDouble(Hit::distance));
    Optional<Hit> actual = world.raycast(from, direction, length, ODD);
    assertThat(actual.map(Hit::particle)).isEqualTo(expected.map(Hit::particle));
    assertThat(actual.map(Hit::distance).orElse(0.0))
        .isCloseTo(expected.map(Hit::distance).orElse(0.0), within(1e-9));
  }

  /** The smaller root of |from + t·direction − centre|² = radius², as a length; NaN for a miss. */
  private static double entry(double[] from, double[] direction, Particle p) {
    double a = 0;
    double b = 0;
    double c = -Math.pow(p.get(Field.RADIUS), 2);
    for (int axis = 0; axis < from.length; axis++) {
      double offset = from[axis] - p.get(Field.position(axis));
      a += direction[axis] * direction[axis];
      b += offset * direction[axis];
      c += offset * offset;
    }
    return c <= 0 ? 0 : (-b - Math.sqrt(b * b - a * c)) / Math.sqrt(a);
  }

  @Test
  void threadedCallbacksSeeTheWorldAsTheStageBegan() {
    World world = Worlds.softDiscs(worlds.engine(3), 70, "verlet");
    world.step(20);
    world.stage("move").setEnabled(false);
    double[] expected =
        world.particles().stream().mapToDouble(p -> world.near(Point.of(p), 1.5).size()).toArray();
    world.particles().getFirst().add(Field.RADIUS, 1);
    Field seen = world.addField("seen", 0);
    world.define(
        StageSpec.of(StageKind.EACH, "look"),
        Worlds.plain(visit -> {
          visit.p().set(seen, world.near(Point.of(visit.p()), 1.5).size());
          visit.p().set(Field.X, 1);
          return 0;
        }));
    world.step();
    assertThat(world.column(seen)).isEqualTo(expected);
  }

  @Test
  void aFilterCannotChangeTheWorld() {
    World world = worlds.start(WorldOptions.of(Box.of(4, 4)));
    world.add(Map.of());
    assertThatThrownBy(() -> world.nearest(Point.of(1, 1), 1, 9, _ -> world.add(Map.of()).alive()))
        .hasMessageContaining("cannot add a particle");
    assertThat(world.add(Map.of()).id()).isEqualTo(2);
  }
}
