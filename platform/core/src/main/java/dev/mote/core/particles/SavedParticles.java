package dev.mote.core.particles;

import dev.mote.api.Checkpoint;
import dev.mote.api.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The particles in a checkpoint: every column, hidden or not, and a constant one as one value. */
public final class SavedParticles {
  private static final String FIELDS = "particles.fields";
  private static final String INITIALS = "particles.initials";
  private static final String COUNTS = "particles.counts";
  private static final String COLUMN = "column.";

  private SavedParticles() {}

  public static void save(Particles particles, Checkpoint checkpoint) {
    List<Field> fields =
        IntStream.range(0, particles.fieldCount()).mapToObj(particles::field).toList();
    int count = particles.count();
    checkpoint.putWholes(COUNTS, count, particles.nextId());
    checkpoint.putTexts(FIELDS, fields.stream().map(Field::name).toList());
    checkpoint.putNumbers(INITIALS, fields.stream().mapToDouble(particles::initial).toArray());
    for (Field field : fields) {
      int length = particles.isConstant(field) ? Math.min(1, count) : count;
      checkpoint.put(
          COLUMN + field.name(),
          new Checkpoint.Numbers(
              length,
              () ->
                  length == 1
                      ? new double[] {particles.get(field, 0)}
                      : Arrays.copyOf(particles.read(field), length)));
    }
  }

  public static List<String> names(Checkpoint checkpoint) {
    return checkpoint.texts(FIELDS);
  }

  /** Fields that the checkpoint lacks stay, with their initial values. */
  public static Runnable restoring(Particles particles, Checkpoint checkpoint) {
    long[] counts = checkpoint.wholes(COUNTS, 2);
    if (counts[0] < 0 || counts[0] > Particles.MOST || counts[1] <= counts[0]) {
      throw Checkpoint.damaged(COUNTS, "is out of range");
    }
    int count = (int) counts[0];
    List<String> names = names(checkpoint);
    List<String> builtIn = Field.BUILT_IN.stream().map(Field::name).toList();
    if (Set.copyOf(names).size() < names.size()
        || !names.stream().limit(builtIn.size()).toList().equals(builtIn)) {
      throw Checkpoint.damaged(FIELDS, "lacks or repeats a field");
    }
    checkIds(checkpoint.numbers(COLUMN + Field.ID.name(), count), counts[1]);
    double[] initials = checkpoint.numbers(INITIALS, names.size());
    int capacity = Particles.capacityFor(IntList.roomy(count));
    List<Column> columns = new ArrayList<>();
    for (int index = 0; index < names.size(); index++) {
      Column column = new Column(new Field(names.get(index), index), initials[index]);
      fill(column, checkpoint, count, capacity);
      columns.add(column);
    }
    return () -> particles.adopt(columns, count, counts[1], capacity);
  }

  private static void fill(Column column, Checkpoint checkpoint, int count, int capacity) {
    String name = COLUMN + column.field.name();
    double[] values = checkpoint.numbers(name);
    for (double value : values) {
      Limits.check(column.field, value);
      if (column.field.name().startsWith("#anchor") && !Double.isFinite(value)) {
        throw Checkpoint.damaged(name, "is not finite");
      }
    }
    if (values.length == 1 && count != 1) {
      column.constant = values[0];
    } else if (values.length != count) {
      throw Checkpoint.damaged(name, "has " + values.length + " values, not " + count);
    } else if (count > 0) {
      column.values = Arrays.copyOf(values, capacity);
    }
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
