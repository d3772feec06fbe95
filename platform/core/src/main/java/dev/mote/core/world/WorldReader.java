package dev.mote.core.world;

import dev.mote.api.Field;
import dev.mote.api.Measurement;
import dev.mote.api.Particle;
import dev.mote.core.memory.PairMemories;
import dev.mote.core.model.WorldState;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.stages.StageList;
import dev.mote.core.step.Kinetics;
import dev.mote.core.step.PairTotals;
import java.util.Arrays;
import java.util.HexFormat;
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
final class WorldReader implements Communicator.Service {
  private static final int MEASUREMENT = 0;
  private static final int HASH = 1;

  private final CoreWorld world;
  private final WorldState state;
  private final StageList stages;

  WorldReader(CoreWorld world, WorldState state, StageList stages) {
    this.world = world;
    this.state = state;
    this.stages = stages;
  }

  @Override
  public void serve(int request, long first, long second) {
    switch (request) {
      case MEASUREMENT -> measure();
      case HASH -> hash();
      case PairMemories.REQUEST -> state.pairMemories.gather((int) first);
      default -> state.directory.serve(request, first, second);
    }
  }

  double[] peek(Field field) {
    state.particles.fields.require(field);
    return state.directory.column(field);
  }

  double[] column(Field field) {
    double[] values = peek(field);
    return placesById(peek(Field.ID)).mapToDouble(place -> values[place]).toArray();
  }

  private IntStream placesById(double[] ids) {
    return Arrays.stream(state.particles.ids.inOrder(ids, (int) state.particles.rows.total()));
  }

  List<Particle> particles() {
    double[] ids = peek(Field.ID);
    return placesById(ids)
        .<Particle>mapToObj(place -> world.handle((long) ids[place], place))
        .toList();
  }

  Optional<Particle> particle(long id) {
    int row = state.particles.ids.rowOf((double) id);
    return state.directory.exists(id, row) ? Optional.of(world.handle(id, row)) : Optional.empty();
  }

  Measurement measure() {
    return state.communicator.ask(MEASUREMENT, 0, 0, this::measureTogether);
  }

  private Measurement measureTogether() {
    AtomicReference<@Nullable Measurement> result = new AtomicReference<>();
    // A range's function may draw random numbers, which must not shift the run's.
    Runnable rewind = state.engine.random().mark();
    try {
      state.communicator.together(() ->
          result.set(
              Kinetics.of(state).measurement(state, PairTotals.of(state, stages.planned()))));
    } finally {
      rewind.run();
    }
    return Objects.requireNonNull(result.get());
  }

  String hash() {
    return state.communicator.ask(
        HASH, 0, 0, () -> HexFormat.of().toHexDigits(state.stores.hash()));
  }
}
