package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Measurement;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.app.AllPairsModel.Body;
import dev.mote.core.Mote;
import dev.mote.io.BuiltInFormats;
import dev.mote.io.FileStorage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A world beside its {@link AllPairsModel}. It keeps each call and answer, to repeat on ranks. */
final class Lockstep implements AutoCloseable {
  private record Call(Function<Engine, Object> request, Object answer) {}

  private static final Engine.Settings SETTINGS =
      Engine.Settings.defaults().withThreads(1).withWarnings(_ -> {});

  AllPairsModel model;
  private AllPairsModel saved;
  private final Engine engine = Mote.engine(SETTINGS);
  private final List<Call> calls = new ArrayList<>();
  private final Path file;

  Lockstep(WorldOptions options, Laws laws, Path folder) {
    file = folder.resolve("lockstep.mote");
    model = new AllPairsModel(options, laws);
    onEngine(BuiltInFormats::install);
    onEngine(own -> laws.define(own.newWorld(options)));
    save();
  }

  private void onEngine(Consumer<Engine> action) {
    action.accept(engine);
    calls.add(
        new Call(
            own -> {
              action.accept(own);
              return "";
            },
            ""));
  }

  void tell(Consumer<World> action) {
    onEngine(own -> action.accept(own.world().orElseThrow()));
  }

  <T> T ask(Function<World, T> question) {
    T answer = question.apply(engine.world().orElseThrow());
    calls.add(new Call(own -> question.apply(own.world().orElseThrow()), answer));
    return answer;
  }

  void add(List<Body> bodies) {
    bodies.forEach(body -> model.add(body.copy()));
    tell(world -> world.add(bodies.size(), (p, i) -> write(bodies.get(i), p)));
  }

  static void write(Body body, Particle p) {
    for (int axis = 0; axis < 3; axis++) {
      p.set(Field.position(axis), body.x[axis]);
      p.set(Field.velocity(axis), body.v[axis]);
    }
    p.set(Field.MASS, body.mass);
    p.set(Field.RADIUS, body.radius);
  }

  void step(int steps) {
    tell(world -> world.step(steps));
    IntStream.range(0, steps).forEach(_ -> model.step());
  }

  void save() {
    saved = model.copy();
    onEngine(own -> new FileStorage(own).save(file));
  }

  /** A checkpoint holds no code, so its stages are defined first, as on resuming. */
  void load() {
    model = saved.copy();
    tell(model.laws::define);
    onEngine(own -> new FileStorage(own).load(file));
  }

  /** The model then takes the world's rounding, so that chaos cannot part them. */
  void compareParticles() {
    List<Body> all = model.all();
    assertEquals(model.steps, ask(World::stepNumber));
    assertThat(column("id"))
        .isEqualTo(all.stream().mapToDouble(body -> (double) body.id).toArray());
    assertThat(column("crowd")).isEqualTo(all.stream().mapToDouble(body -> body.crowd).toArray());
    for (int axis = 0; axis < model.options.box().dimensions(); axis++) {
      double[] x = column(Field.position(axis).name());
      double[] v = column(Field.velocity(axis).name());
      for (int i = 0; i < x.length; i++) {
        Body body = all.get(i);
        assertEquals(
            0, model.options.box().nearestImage(axis, x[i] - body.x[axis]), rounding(), "position");
        assertEquals(body.v[axis], v[i], rounding(), "velocity");
        body.x[axis] = x[i];
        body.v[axis] = v[i];
      }
    }
    String _ = ask(World::hash);
  }

  /** An image across a wrapped edge is no more exact than the length of the box. */
  private double rounding() {
    return 1e-9 + Math.ulp(model.options.box().size(0));
  }

  private double[] column(String name) {
    return ask(world -> world.column(world.field(name)));
  }

  void compareTotals() {
    double[] totals =
        ask(world -> {
          Measurement measured = world.measure();
          return new double[] {measured.kinetic(), measured.potential(), measured.virial()};
        });
    AllPairsModel.Forces forces = model.forces();
    assertThat(totals)
        .containsExactly(
            new double[] {model.kinetic(), forces.potential(), forces.virial()},
            within(rounding() * (1 + model.bodies.size())));
  }

  void compareQueries(double[] centre, double radius) {
    double[] point = Arrays.copyOf(centre, model.options.box().dimensions());
    List<Body> all = model.all();
    List<Body> sorted =
        all.stream()
            .sorted(Comparator.comparingDouble(body -> model.distance(point, body.x)))
            .toList();
    assertEquals(
        sorted.stream()
            .filter(body -> model.distance(point, body.x) < radius)
            .map(body -> body.id)
            .toList(),
        ids(world -> world.near(Point.of(point), radius)));
    assertEquals(
        sorted.stream().limit(5).map(body -> body.id).toList(),
        ids(world -> world.nearest(Point.of(point), 5, Double.POSITIVE_INFINITY, _ -> true)));
    double[] min = Arrays.stream(point).map(x -> x - radius).toArray();
    double[] max = Arrays.stream(point).map(x -> x + radius).toArray();
    assertEquals(
        all.stream()
            .filter(b ->
                IntStream.range(0, min.length).allMatch(a -> min[a] <= b.x[a] && b.x[a] < max[a]))
            .map(body -> body.id)
            .toList(),
        ids(world -> world.within(min, max)));
    List<List<Long>> pairs = new ArrayList<>();
    model.pairs(radius, (i, j, _) -> pairs.add(List.of(all.get(i).id, all.get(j).id)));
    assertEquals(
        pairs,
        ask(world ->
            world.pairs(radius).stream()
                .map(pair -> List.of(pair.lowerId(), pair.higherId()))
                .toList()));
  }

  private List<Long> ids(Function<World, List<Particle>> query) {
    return ask(world -> query.apply(world).stream().map(Particle::id).toList());
  }

  /** Every rank must give every answer again, to the bit. */
  void repeatOnRanks(int size) {
    List<List<Object>> answers =
        ThreadRanks.run(
            size,
            ranks -> {
              List<Object> given = new ArrayList<>();
              try (Engine own = Mote.engine(SETTINGS, ranks)) {
                own.team()
                    .together(() -> calls.forEach(call -> given.add(call.request().apply(own))));
              }
              return given;
            });
    for (List<Object> given : answers) {
      for (int i = 0; i < calls.size(); i++) {
        assertThat(given.get(i))
            .as("call %d on %d ranks", i, size)
            .isEqualTo(calls.get(i).answer());
      }
    }
  }

  @Override
  public void close() {
    engine.close();
  }
}
