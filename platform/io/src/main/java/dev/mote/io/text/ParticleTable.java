package dev.mote.io.text;

import dev.mote.api.Field;
import dev.mote.api.Frame;
import dev.mote.api.Require;
import dev.mote.api.plugin.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/** Makes a frame of rows with named columns and species. It knows each row's line, for errors. */
public final class ParticleTable {
  /** Beyond this a number in the column {@code type} is not given a name. */
  private static final int MOST_TYPES = 1 << 16;

  /** Species that are larger numbers are taken for names. */
  private static final int LARGEST_NUMBERED = 9999;

  /** In characters. */
  public static final int LONGEST_NAME = 256;

  private final Source source;
  private final Consumer<String> warnings;
  private final GrowingColumn lineOfRow = new GrowingColumn();
  private final Map<String, Integer> speciesNumbers = new LinkedHashMap<>();
  private final GrowingColumn speciesOfRow = new GrowingColumn();

  public ParticleTable(Source source, Consumer<String> warnings) {
    this.source = source;
    this.warnings = warnings;
  }

  public void addRow(long line) {
    lineOfRow.add((double) line);
  }

  /** Names the latest row's species. Call it for every row or for none. */
  public void addSpecies(String name) {
    if (name.length() > LONGEST_NAME) {
      throw source.error(
          line(lineOfRow.size() - 1), "a species has at most " + LONGEST_NAME + " characters");
    }
    speciesOfRow.add(speciesNumbers.computeIfAbsent(name, _ -> speciesNumbers.size()));
  }

  /**
   * Checks the columns, which it may change, and adds the types that the species stand for.
   *
   * @param nameless what the format writes for a type that has no name
   */
  public Frame frame(Map<String, double[]> columns, String nameless) {
    for (Field field : Field.BUILT_IN) {
      if (field.isPosition() || field.isVelocity()) {
        require(columns, field, Double::isFinite, "a finite number");
      }
    }
    require(columns, Field.MASS, mass -> mass > 0, "above 0");
    checkIds(columns);
    if (speciesOfRow.size() == 0) {
      return Frame.of(columns);
    }
    List<String> species = List.copyOf(speciesNumbers.keySet());
    double[] types = columns.get(Field.TYPE.name());
    if (types != null) {
      List<String> byType = new ArrayList<>();
      if (nameTypes(types, species, nameless, byType)) {
        return Frame.of(columns).withSpecies(byType);
      }
      setAside(columns, Field.TYPE, "its types do not match its species");
    }
    double[] numbers =
        species.stream().mapToDouble(name -> Decimals.parse(name).orElse(-1)).toArray();
    if (Arrays.stream(numbers).allMatch(n -> n >= 0 && n <= LARGEST_NUMBERED && n == (int) n)) {
      return numbered(columns, numbers);
    }
    columns.put(Field.TYPE.name(), speciesOfRow.toArray());
    return Frame.of(columns).withSpecies(species);
  }

  /**
   * Species that are numbers count from 1, as LAMMPS types and atomic numbers do, unless one is 0.
   * Those that the frame lacks are named too, so that a later file's numbers find the same types.
   */
  private Frame numbered(Map<String, double[]> columns, double[] numbers) {
    IntSummaryStatistics span = Arrays.stream(numbers).mapToInt(n -> (int) n).summaryStatistics();
    int first = Math.min(1, span.getMin());
    columns.put(
        Field.TYPE.name(),
        Arrays.stream(speciesOfRow.toArray())
            .map(index -> (int) numbers[(int) index] - first)
            .toArray());
    return Frame.of(columns)
        .withSpecies(
            IntStream.rangeClosed(first, span.getMax()).mapToObj(Integer::toString).toList());
  }

  /** Fills a list with each type's name, and says whether each has only one. */
  private boolean nameTypes(
      double[] types, List<String> species, String nameless, List<String> byType) {
    double[] numbers = speciesOfRow.toArray();
    for (int row = 0; row < types.length; row++) {
      String name = species.get((int) numbers[row]);
      if (name.equals(nameless)) {
        continue;
      }
      int type = (int) types[row];
      if (type != types[row] || type < 0 || type > MOST_TYPES) {
        return false;
      } else if (type >= byType.size()) {
        byType.addAll(Collections.nCopies(type + 1 - byType.size(), ""));
      }
      String earlier = byType.set(type, name);
      if (!earlier.isEmpty() && !earlier.equals(name)) {
        return false;
      }
    }
    return true;
  }

  private void checkIds(Map<String, double[]> columns) {
    double[] ids = columns.get(Field.ID.name());
    if (ids == null) {
      return;
    }
    require(
        columns,
        Field.ID,
        id -> id >= 0 && id <= 0x1p52 && id == Math.rint(id),
        "a whole number from 0 to 2^52");
    double[] sorted = ids.clone();
    Arrays.sort(sorted);
    for (int index = 1; index < sorted.length; index++) {
      double id = sorted[index];
      if (id == sorted[index - 1]) {
        int[] rows = IntStream.range(0, ids.length).filter(row -> ids[row] == id).toArray();
        throw source.error(
            line(rows[1]), "the id " + Require.text(id) + " is also on line " + line(rows[0]));
      }
    }
    if (sorted.length > 0 && sorted[0] == 0) {
      setAside(columns, Field.ID, "its ids start at 0, and mote's at 1");
    }
  }

  private void setAside(Map<String, double[]> columns, Field field, String reason) {
    List<String> names = new ArrayList<>(columns.keySet());
    names.add("file_" + field.name());
    String name = ColumnNames.identifiers(names).getLast();
    columns.put(name, columns.remove(field.name()));
    warnings.accept(reason + ", so they are kept in the field '" + name + "'");
  }

  private void require(
      Map<String, double[]> columns, Field field, DoublePredicate fits, String expected) {
    double[] values = columns.getOrDefault(field.name(), new double[0]);
    for (int row = 0; row < values.length; row++) {
      if (!fits.test(values[row])) {
        throw source.error(
            line(row),
            field.name() + " must be " + expected + ", not " + Require.text(values[row]));
      }
    }
  }

  private long line(int row) {
    return (long) lineOfRow.toArray()[row];
  }
}
