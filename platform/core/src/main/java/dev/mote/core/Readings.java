package dev.mote.core;

import dev.mote.api.Field;
import dev.mote.api.Measurement;
import dev.mote.api.Particle;
import dev.mote.core.parallel.Crew;
import dev.mote.core.particles.IndexSort;
import dev.mote.core.particles.Particles;
import dev.mote.core.stages.PairTotals;
import dev.mote.core.stages.Scene;
import dev.mote.core.stages.StageList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the whole world, wherever its particles are. These are what the first rank may ask of the
 * others while it writes a file.
 */
final class Readings implements Crew.Service {
  private static final int COLUMN = 0;
  private static final int VALUE = 1;
  private static final int MEASUREMENT = 2;
  private static final int HASH = 3;

  private final CoreWorld world;
  private final Scene scene;
  private final Particles particles;
  private final StageList stages;
  private final RandomStream random;

  Readings(CoreWorld world, Scene scene, StageList stages, RandomStream random) {
    this.world = world;
    this.scene = scene;
    this.particles = scene.particles;
    this.stages = stages;
    this.random = random;
  }

  @Override
  public void serve(int request, long first, long second) {
    switch (request) {
      case COLUMN -> peek(particles.field((int) first));
      case VALUE -> valueOf(second, particles.field((int) first));
      case MEASUREMENT -> measure();
      default -> hash();
    }
  }

  double[] peek(Field field) {
    particles.require(field);
    if (!scene.crew.isSplit()) {
      return particles.read(field);
    }
    return scene.crew.ask(
        COLUMN,
        field.index(),
        0,
        () -> scene.crew.gatherForAsker(particles.read(field), particles.count()));
  }

  double[] column(Field field) {
    double[] values = peek(field);
    return Arrays.stream(placesById()).mapToDouble(place -> values[place]).toArray();
  }

  /** The places in what {@link #peek} gives. */
  private int[] placesById() {
    if (!scene.crew.isSplit()) {
      return particles.rowsById();
    }
    double[] ids = peek(Field.ID);
    int[] places = IntStream.range(0, ids.length).toArray();
    new IndexSort().sort(places, 0, places.length, (a, b) -> Double.compare(ids[a], ids[b]));
    return places;
  }

  List<Particle> particles() {
    double[] ids = peek(Field.ID);
    return Arrays.stream(placesById())
        .<Particle>mapToObj(place -> world.handle((long) ids[place], place))
        .toList();
  }

  Optional<Particle> particle(long id) {
    int row = particles.rowOf((double) id);
    boolean exists = scene.crew.isSplit() ? valueOf(id, Field.ID) != null : row >= 0;
    return exists ? Optional.of(world.handle(id, row)) : Optional.empty();
  }

  /** Among several ranks: one value, or null if no rank has that particle. */
  @Nullable Double valueOf(long id, Field field) {
    return scene.crew.<@Nullable Double>ask(
        VALUE,
        field.index(),
        id,
        () -> {
          int row = particles.rowOf((double) id);
          return scene.crew.fromOwner(row >= 0, row < 0 ? 0 : particles.get(field, row));
        });
  }

  Measurement measure() {
    return scene.crew.ask(MEASUREMENT, 0, 0, this::measureTogether);
  }

  private Measurement measureTogether() {
    AtomicReference<@Nullable Measurement> result = new AtomicReference<>();
    // A range's function may draw random numbers, which must not shift the run's.
    long draws = random.draws;
    try {
      scene.crew.together(
          () -> result.set(Kinetics.of(scene).measurement(scene, PairTotals.of(scene, stages))));
    } finally {
      random.draws = draws;
    }
    return Objects.requireNonNull(result.get());
  }

  String hash() {
    return scene.crew.ask(HASH, 0, 0, () -> Digest.of(scene, world.fields()));
  }
}
