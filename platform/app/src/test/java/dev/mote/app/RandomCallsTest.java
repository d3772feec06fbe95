package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.WorldOptions;
import dev.mote.app.AllPairsModel.Body;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random calls against an all-pairs model, and again on ranks. {@code -Dseeds=100} tries more. */
@Tag("hard-use")
class RandomCallsTest {
  private static final int CALLS = Integer.getInteger("calls", 20);

  @TempDir Path folder;
  private Random random;
  private int dimensions;
  private Lockstep both;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 2));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void aWorldFollowsTheModel(int seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
    dimensions = 2 + seed % 2;
    try (Lockstep started = new Lockstep(options(), laws(), folder)) {
      both = started;
      add(700);
      both.save();
      for (int call = 0; call < CALLS; call++) {
        call();
        both.compareParticles();
        if (random.nextInt(4) == 0) {
          both.compareTotals();
          both.compareQueries(body().x, random.nextDouble(0.2, 2.5));
        }
      }
      both.repeatOnRanks(2 + (seed + seed / 2) % 2);
    }
  }

  private void call() {
    switch (random.nextInt(14)) {
      case 0 -> add(1 + random.nextInt(40));
      case 1 -> IntStream.range(0, 1 + random.nextInt(20)).forEach(_ -> remove());
      case 2, 3 -> write();
      case 4 -> {
        both.model.laws = laws();
        both.tell(both.model.laws::define);
      }
      case 5 -> {
        WorldOptions options = options();
        both.model.configure(options);
        both.tell(world -> world.configure(_ -> options));
      }
      case 6 -> failLate();
      case 7 -> failAtOneParticle();
      case 8 -> both.save();
      case 9 -> both.load();
      default -> both.step(1 + random.nextInt(15));
    }
  }

  /** Every box holds the place where {@link Laws} spawns. */
  private WorldOptions options() {
    double side = dimensions == 2 ? 28 : 10;
    Box box =
        Box.of(numbers(0.9 * side, 1.2 * side))
            .withOrigin(numbers(-1, 1))
            .withEdges(
                Stream.generate(() -> pick(List.of(Edge.values())))
                    .limit(dimensions)
                    .toArray(Edge[]::new));
    WorldOptions options =
        WorldOptions.of(box)
            .withDt(random.nextDouble(0.004, 0.03))
            .withBounce(random.nextDouble(0.5, 1))
            .withIntegrator(pick(List.of("verlet", "heun", "euler")));
    return random.nextBoolean() ? options : options.withCell(random.nextDouble(0.1, 4));
  }

  /** Births and deaths end a list's life, so most laws have neither. */
  private Laws laws() {
    return new Laws(
        random.nextInt(5) == 0 ? 2 : 0,
        random.nextBoolean(),
        random.nextDouble(0.4, 1.5),
        random.nextDouble(0.5, 2),
        random.nextDouble(0.3, 2.5),
        random.nextInt(5) == 0 ? 1 : -Double.MAX_VALUE);
  }

  private Body body() {
    Body body = new Body();
    Box box = both.model.options.box();
    for (int axis = 0; axis < dimensions; axis++) {
      body.x[axis] = random.nextDouble(box.origin(axis), box.max(axis));
      body.v[axis] = random.nextGaussian();
    }
    body.mass = random.nextInt(50) == 0 ? Double.POSITIVE_INFINITY : random.nextDouble(0.5, 2);
    body.radius = random.nextInt(200) == 0 ? 2 : random.nextDouble(0.2, 0.5);
    return body;
  }

  private void add(int count) {
    both.add(Stream.generate(this::body).limit(count).toList());
  }

  private void remove() {
    long id = pick(both.model.all()).id;
    both.model.bodies.remove(id);
    both.tell(world -> world.particle(id).orElseThrow().remove());
  }

  /** Half the writes leave the particle in its place, and so the lists in use. */
  private void write() {
    Body old = pick(both.model.all());
    Body body = body();
    body.id = old.id;
    body.crowd = old.crowd;
    body.x = random.nextBoolean() ? old.x.clone() : body.x;
    both.model.bodies.put(body.id, body.copy());
    both.tell(world -> Lockstep.write(body, world.particle(body.id).orElseThrow()));
  }

  /** After some good steps, the last stage adds, moves and throws. */
  private void failLate() {
    int good = random.nextInt(5);
    long doomed = both.model.steps + good + 1;
    both.tell(world ->
        world.every(
            "fault",
            doomed,
            () -> {
              world.add(Map.of(Field.X, 3.0)).set(Field.Y, 3);
              world.particles().getFirst().set(Field.X, 5);
              throw new MoteException("on purpose");
            }));
    stepIntoFault();
    IntStream.range(0, good).forEach(_ -> both.model.step());
  }

  private void failAtOneParticle() {
    double id = (double) pick(both.model.all()).id;
    both.tell(world ->
        world.force(
            "fault",
            p -> p.code().when(p.get(Field.ID).eq(id), () -> p.code().fail("on purpose", null))));
    stepIntoFault();
  }

  private void stepIntoFault() {
    String message =
        both.ask(world -> assertThrows(MoteException.class, () -> world.step(9)).describe());
    assertThat(message).contains("on purpose");
    both.tell(world -> world.stage("fault").remove());
  }

  private double[] numbers(double least, double most) {
    return DoubleStream.generate(() -> random.nextDouble(least, most)).limit(dimensions).toArray();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
