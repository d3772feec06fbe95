package dev.mote.core.world;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.api.Frame;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.core.model.WorldState;
import dev.mote.core.particles.Limits;
import dev.mote.core.particles.Particles;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Adds a frame's particles. All is checked first, since even a particle that is added and taken
 * back makes the neighbour lists anew, which changes rounding.
 */
record FrameImport(WorldState state, ParticleAdder adder) {
  /** Leaves room for later ids below 2^53, where doubles stop being exact. */
  private static final double LARGEST_ID = 0x1p52;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Values(Field field, double[] byRow) {}

  void add(Frame frame) {
    Particles particles = state.particles;
    boolean wasEmpty = particles.rows.total() == 0;
    double[] ids = wasEmpty ? frame.columns().get(Field.ID.name()) : null;
    if (ids != null) {
      checkIds(ids);
    }
    frame.columns().forEach(this::check);
    LinkImport links = new LinkImport(state, frame);
    links.check();
    Species species = Species.merge(state.settings.species(), frame.species());
    long firstId = particles.ids.next();
    if (ids != null) {
      // The frame may bring back ids of particles that are gone, but must not revive their links.
      state.links.tidy();
      state.pairMemories.forget();
    }
    int fieldCount = particles.fields.count();
    try {
      List<Values> columns =
          frame.columns().entrySet().stream()
              .map(column -> valuesOf(column.getKey(), column.getValue(), frame, species))
              .filter(values -> !values.field().equals(Field.ID))
              // Setting a position resets its image flag, so those come after.
              .sorted(Comparator.comparing(values -> values.field().isHidden()))
              .toList();
      adder.add(frame.count(), (row, index) -> place(columns, row, index), (_, _) -> {});
    } catch (RuntimeException | Error failure) {
      particles.fields.dropFrom(fieldCount);
      throw failure;
    }
    if (ids != null) {
      particles.ids.renumber(
          IntStream.range(0, ids.length)
              .filter(index -> adder.keeps(index, ids.length, firstId))
              .mapToDouble(index -> ids[index])
              .toArray());
      particles.ids.setNext(
          Math.max(particles.ids.next(), (long) Arrays.stream(ids).max().orElse(0) + 1));
    }
    links.add(index -> ids == null ? firstId + index : (long) ids[index]);
    state.settings.setSpecies(species.names());
    if (wasEmpty) {
      // Metadata may speak of types by their numbers in the file.
      state.settings.setMetadata(species.keepsNumbers() ? frame.metadata() : Map.of());
    }
  }

  private Values valuesOf(String name, double[] byRow, Frame frame, Species species) {
    Field field = fieldFor(name);
    int axis = field.index() - Field.image(0).index();
    Box from = frame.box().orElse(state.box());
    if (field.isHidden() && axis < Math.min(from.dimensions(), state.box().dimensions())) {
      // The flags count lengths of the frame's box, and must stay whole in the world's.
      double ratio = from.size(axis) / state.box().size(axis);
      double scale = ratio == Math.rint(ratio) ? ratio : 1;
      return new Values(field, Arrays.stream(byRow).map(flag -> flag * scale).toArray());
    }
    return new Values(field, field.equals(Field.TYPE) ? species.translate(byRow) : byRow);
  }

  private void place(List<Values> columns, int row, int index) {
    for (Values values : columns) {
      Field field = values.field();
      double value = values.byRow()[index];
      if (field.isHidden()) {
        state.particles.set(field, row, state.particles.get(field, row) + value);
      } else if (field.isPosition()) {
        state.setter.setUp(field, row, value);
      } else {
        state.setter.set(field, row, value);
      }
    }
  }

  private static Optional<Field> builtIn(String name) {
    return Field.BUILT_IN.stream().filter(field -> field.name().equals(name)).findFirst();
  }

  private Field fieldFor(String name) {
    return builtIn(name)
        .or(() -> state.particles.fields.find(name))
        .orElseGet(() -> state.particles.fields.add(name, 0));
  }

  private void check(String name, double[] values) {
    Field field = builtIn(name).orElse(null);
    if (field == null) {
      state.particles.fields.requireAddable(name);
      return;
    }
    for (int index = 0; index < values.length; index++) {
      double value = values[index];
      try {
        Limits.check(field, value);
        if (field.isHidden() && !(Double.isFinite(value) && value == Math.rint(value))) {
          throw Require.refusal("an image flag", "a whole number", value);
        }
        if (field.equals(Field.Z) && state.setter.ignores(field) && value != values[0]) {
          throw Require.refusal("in a 2D world z", Require.text(values[0]) + " throughout", value);
        }
      } catch (MoteException refusal) {
        throw inRow(index, refusal);
      }
    }
  }

  private static void checkIds(double[] ids) {
    for (int index = 0; index < ids.length; index++) {
      double id = ids[index];
      if (!(id >= 1 && id <= LARGEST_ID && id == Math.rint(id))) {
        throw inRow(index, Require.refusal("id", "a whole number from 1 to 2^52", id));
      }
    }
    double[] sorted = ids.clone();
    Arrays.sort(sorted);
    for (int index = 1; index < sorted.length; index++) {
      if (sorted[index] == sorted[index - 1]) {
        throw new MoteException("two particles have the id " + Require.text(sorted[index]));
      }
    }
  }

  private static MoteException inRow(int index, MoteException refusal) {
    return new MoteException("row " + (index + 1) + ": " + refusal.getMessage(), null, refusal);
  }
}
