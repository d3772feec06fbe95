package dev.mote.core.particles;

import dev.mote.api.Checkpoint;
import dev.mote.api.Field;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.state.Differences;
import dev.mote.core.state.Growth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The particles in a checkpoint: every column, hidden or not, and a constant one as one value. */
final class SavedParticles {
  private static final String FIELDS = "particles.fields";
  private static final String INITIALS = "particles.initials";
  private static final String COUNTS = "particles.counts";
  private static final String COLUMN = "column.";

  private SavedParticles() {}

  static void save(Particles particles, Function<Field, double[]> whole, Checkpoint checkpoint) {
    List<Field> fields = particles.fields.all();
    int count = Math.toIntExact(particles.rows.total());
    checkpoint.putWholes(COUNTS, count, particles.ids.next());
    checkpoint.putTexts(FIELDS, fields.stream().map(Field::name).toList());
    checkpoint.putNumbers(
        INITIALS,
        particles.fields.columns.stream().mapToDouble(column -> column.initial).toArray());
    for (Field field : fields) {
      checkpoint.put(
          COLUMN + field.name(),
          new Checkpoint.Numbers(() -> shortened(whole.apply(field), count)));
    }
  }

  private static double[] shortened(double[] values, int count) {
    boolean constant = count > 0 && Arrays.equals(values, 0, count - 1, values, 1, count);
    return Arrays.copyOf(values, constant ? 1 : count);
  }

  /** Fields that the checkpoint lacks stay, with their initial values. */
  static Runnable restoring(
      Particles particles,
      Communicator communicator,
      Checkpoint checkpoint,
      Differences differences) {
    long[] counts = checkpoint.wholes(COUNTS, 2);
    if (counts[0] < 0 || counts[0] > Rows.MOST || counts[1] <= counts[0]) {
      throw Checkpoint.damaged(COUNTS, "is out of range");
    }
    int count = (int) counts[0];
    List<String> names = checkpoint.texts(FIELDS);
    List<String> builtIn = Field.BUILT_IN.stream().map(Field::name).toList();
    if (Set.copyOf(names).size() < names.size()
        || !names.stream().limit(builtIn.size()).toList().equals(builtIn)) {
      throw Checkpoint.damaged(FIELDS, "lacks or repeats a field");
    }
    for (String name : names) {
      if (!name.startsWith("#") && particles.fields.find(name).isEmpty()) {
        particles.fields.requireAddable(name);
        differences.warn("the field '" + name + "' is added from the checkpoint");
      }
    }
    checkIds(checkpoint.numbers(COLUMN + Field.ID.name(), count), counts[1]);
    double[] initials = checkpoint.numbers(INITIALS, names.size());
    int from = (int) ((long) count * communicator.rank() / communicator.size());
    int to = (int) ((long) count * (communicator.rank() + 1) / communicator.size());
    int capacity = Rows.capacityFor(Growth.roomy(to - from));
    List<Column> columns = new ArrayList<>();
    for (int index = 0; index < names.size(); index++) {
      Column column = new Column(new Field(names.get(index), index), initials[index]);
      double[] values = checked(column.field, checkpoint, count);
      if (values.length == count) {
        column.values = new double[capacity];
        System.arraycopy(values, from, column.values, 0, to - from);
      } else {
        column.constant = values[0];
      }
      columns.add(column);
    }
    return () -> {
      adopt(particles, columns, capacity);
      particles.count = to - from;
      particles.ids.setNext(counts[1]);
      particles.rows.setTotal(count);
    };
  }

  /** Fields keep their places, since stages refer to them. */
  private static void adopt(Particles particles, List<Column> saved, int capacity) {
    particles.fields.columns.forEach(
        column -> column.replace(particles.buffers, null, column.initial));
    particles.buffers.reset(capacity);
    for (Column column : saved) {
      particles
          .fields
          .column(particles.fields.put(column.field.name(), column.initial))
          .replace(particles.buffers, column.values, column.constant);
    }
    particles.edits.everything();
    particles.ids.index.invalidate();
  }

  private static double[] checked(Field field, Checkpoint checkpoint, int count) {
    String name = COLUMN + field.name();
    double[] values = checkpoint.numbers(name);
    if (values.length != 1 && values.length != count) {
      throw Checkpoint.damaged(name, "has " + values.length + " values, not " + count);
    }
    boolean anchor = field.name().startsWith("#anchor");
    for (double value : values) {
      Limits.check(field, value);
      if (anchor && !Double.isFinite(value)) {
        throw Checkpoint.damaged(name, "is not finite");
      }
    }
    return values;
  }

  private static void checkIds(double[] ids, long nextId) {
    long[] sorted = new long[ids.length];
    for (int row = 0; row < ids.length; row++) {
      sorted[row] = (long) ids[row];
      if ((double) sorted[row] != ids[row] || sorted[row] < 1 || sorted[row] >= nextId) {
        throw Checkpoint.damaged(COLUMN + "id", "is out of range");
      }
    }
    Arrays.parallelSort(sorted);
    if (IntStream.range(1, sorted.length).anyMatch(row -> sorted[row] == sorted[row - 1])) {
      throw Checkpoint.damaged(COLUMN + "id", "repeats an id");
    }
  }
}
