package dev.mote.io.lammps;

import dev.mote.api.Field;
import dev.mote.api.plugin.Source;
import dev.mote.io.text.ColumnNames;
import dev.mote.io.text.GrowingColumn;
import dev.mote.io.text.TextLines;
import dev.mote.render.Vector3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table of one dump frame, read a row at a time and then turned into mote's fields. */
final class DumpAtoms {
  /** The names that mean something to the reader, though no field has them. */
  static final Set<String> SPECIAL =
      Set.of(
          "xs",
          "ys",
          "zs",
          "xu",
          "yu",
          "zu",
          "xsu",
          "ysu",
          "zsu",
          "ix",
          "iy",
          "iz",
          "element",
          "typelabel");

  private enum Kind {
    ID,
    TYPE,
    NAME,
    MASS,
    WHOLE,
    FINITE,
    ANY
  }

  private final TextLines lines;
  private final long headerLine;
  private final List<String> names;
  private final Kind[] kinds;
  private final GrowingColumn[] values;
  private final GrowingColumn rowLines = new GrowingColumn();
  private final Map<String, Integer> typesByName;
  private final List<String> namesByType = new ArrayList<>();
  private final int typeColumn;
  private final int nameColumn;
  private final GrowingColumn types = new GrowingColumn();

  /** Whether types are given as numbers; the first row tells if they are labels instead. */
  private boolean numbered;

  /** Starts at the line {@code ITEM: ATOMS}. */
  DumpAtoms(TextLines lines, Map<String, Integer> typesByName) {
    this.lines = lines;
    this.typesByName = typesByName;
    headerLine = lines.number();
    names = readNames();
    kinds = names.stream().map(DumpAtoms::kindOf).toArray(Kind[]::new);
    values = names.stream().map(_ -> new GrowingColumn()).toArray(GrowingColumn[]::new);
    typeColumn = names.indexOf("type");
    // LAMMPS calls every element C unless it is told otherwise, so a label says more.
    nameColumn = names.indexOf(names.contains("typelabel") ? "typelabel" : "element");
  }

  private List<String> readNames() {
    if (lines.words() - 2 > ColumnNames.MOST) {
      throw lines.error("there are more than " + ColumnNames.MOST + " columns");
    }
    List<String> given = LammpsSyntax.words(lines, 2);
    Set<String> asGiven = new HashSet<>(given);
    Set<String> found = new LinkedHashSet<>();
    for (String name : given) {
      String lower = name.toLowerCase(Locale.ROOT);
      boolean known =
          kindOf(lower) != Kind.ANY
              || Field.BUILT_IN.stream().anyMatch(field -> field.name().equals(lower));
      if (!found.add(known && !asGiven.contains(lower) ? lower : name)) {
        throw lines.error("there are two columns " + TextLines.quoted(name));
      }
    }
    return ColumnNames.identifiers(List.copyOf(found));
  }

  private static Kind kindOf(String name) {
    return switch (name) {
      case "id" -> Kind.ID;
      case "type" -> Kind.TYPE;
      case "element", "typelabel" -> Kind.NAME;
      case "mass" -> Kind.MASS;
      case "ix", "iy", "iz" -> Kind.WHOLE;
      case "x", "y", "z", "vx", "vy", "vz" -> Kind.FINITE;
      default -> SPECIAL.contains(name) ? Kind.FINITE : Kind.ANY;
    };
  }

  void readRow() {
    LammpsSyntax.requireWords(lines, kinds.length, "one for each column");
    for (int column = 0; column < kinds.length; column++) {
      switch (kinds[column]) {
        case ID -> values[column].add((double) LammpsSyntax.id(lines, column));
        case MASS -> values[column].add(LammpsSyntax.mass(lines, column));
        case WHOLE -> values[column].add((double) lines.whole(column, names.get(column)));
        case FINITE -> values[column].add(lines.finite(column, names.get(column)));
        case ANY -> values[column].add(lines.decimal(column, names.get(column)));
        case TYPE, NAME -> {}
      }
    }
    if (typeColumn >= 0 || nameColumn >= 0) {
      types.add(readType());
    }
    rowLines.add((double) lines.number());
  }

  private int readType() {
    if (types.size() == 0) {
      numbered = typeColumn >= 0 && !isLabel(typeColumn);
    }
    if (!numbered) {
      int column = typeColumn >= 0 ? typeColumn : nameColumn;
      if (column == typeColumn && lines.isNumber(column) && !isLabel(column)) {
        throw lines.error("this type is a number, but the first atom's is a label");
      }
      return typesByName.computeIfAbsent(lines.word(column), _ -> typesByName.size());
    }
    int type = (int) LammpsSyntax.ordinal(lines, typeColumn, "type", LammpsSyntax.MOST_TYPES) - 1;
    if (nameColumn >= 0) {
      while (namesByType.size() <= type) {
        namesByType.add("");
      }
      String name = lines.word(nameColumn);
      String earlier = namesByType.set(type, name);
      if (!earlier.isEmpty() && !earlier.equals(name)) {
        throw lines.error(
            "type "
                + (type + 1)
                + " is "
                + TextLines.quoted(name)
                + " here, but "
                + TextLines.quoted(earlier)
                + " above");
      }
    }
    return type;
  }

  /** A label may begin with any sign but a digit. */
  private boolean isLabel(int word) {
    char first = lines.word(word).charAt(0);
    return Character.isLetter(first) || !(Character.isDigit(first) || lines.isNumber(word));
  }

  List<String> species() {
    return numbered ? namesByType : List.copyOf(typesByName.keySet());
  }

  Map<String, double[]> columns(LammpsBox box, Source source) {
    Map<String, double[]> columns = new LinkedHashMap<>();
    for (int column = 0; column < kinds.length; column++) {
      boolean isType = kinds[column] == Kind.TYPE || kinds[column] == Kind.NAME;
      columns.put(isType ? "type" : names.get(column), (isType ? types : values[column]).toArray());
    }
    Map<String, double[]> placed = placed(columns, box, source);
    columns.keySet().removeAll(SPECIAL);
    columns.putAll(placed);
    if (!columns.containsKey("radius") && columns.containsKey("diameter")) {
      columns.put("radius", Arrays.stream(columns.remove("diameter")).map(d -> d / 2).toArray());
    }
    double[] ids = columns.get("id");
    if (ids != null) {
      IdOrder order = new IdOrder(ids, rowLines.toArray(), source);
      columns.replaceAll((_, column) -> order.arrange(column));
      if (!order.hasIds()) {
        columns.remove("id");
      }
    }
    return columns;
  }

  /** Finds the coordinates and image flags, however they are spelt. */
  private Map<String, double[]> placed(Map<String, double[]> given, LammpsBox box, Source source) {
    Map<String, double[]> placed = new LinkedHashMap<>();
    // By axis, the way from each wrapped coordinate to the unwrapped one, where that is known.
    Map<Integer, double[]> shifts = new HashMap<>();
    List<Integer> wrappedAxes = new ArrayList<>();
    for (int axis = 0; axis < 3; axis++) {
      String letter = LammpsSyntax.AXES.get(axis);
      double[] wrapped = coordinates(axis, "", "s", given, box);
      double[] unwrapped = coordinates(axis, "u", "su", given, box);
      if (wrapped != null) {
        placed.put(letter, wrapped);
        wrappedAxes.add(axis);
        if (unwrapped != null) {
          double[] shift = new double[wrapped.length];
          Arrays.setAll(shift, row -> unwrapped[row] - wrapped[row]);
          shifts.put(axis, shift);
        }
      } else if (unwrapped != null) {
        placed.put(letter, unwrapped);
      } else if (axis < 2) {
        throw source.error(
            headerLine, "there is no column %1$s, %1$ss, %1$su or %1$ssu".formatted(letter));
      }
    }
    for (int axis : wrappedAxes) {
      Vector3 counter = box.reciprocal(axis);
      double[] flags = given.get("i" + LammpsSyntax.AXES.get(axis));
      // In a tilted box a flag depends on the shifts along other axes too.
      if (flags == null
          && wrappedAxes.stream()
              .allMatch(by -> counter.along(by) == 0 || shifts.containsKey(by))) {
        flags = imageFlags(counter, shifts);
      }
      if (flags != null) {
        placed.put(Field.image(axis).name(), flags);
      }
    }
    return placed;
  }

  private double[] imageFlags(Vector3 reciprocal, Map<Integer, double[]> shifts) {
    double[] flags = new double[rowLines.size()];
    shifts.forEach((axis, shift) ->
        Arrays.setAll(flags, row -> flags[row] + reciprocal.along(axis) * shift[row]));
    return Arrays.stream(flags).map(Math::rint).toArray();
  }

  /** From the column with the plain ending, or else from those with the scaled one. */
  private static double @Nullable [] coordinates(
      int axis, String plain, String scaled, Map<String, double[]> given, LammpsBox box) {
    double[] direct = given.get(LammpsSyntax.AXES.get(axis) + plain);
    double[] own = given.get(LammpsSyntax.AXES.get(axis) + scaled);
    if (direct != null || own == null) {
      return direct;
    }
    List<double[]> all =
        LammpsSyntax.AXES.stream()
            .map(letter -> given.getOrDefault(letter + scaled, new double[own.length]))
            .toList();
    double[] result = new double[own.length];
    double[] fractions = new double[3];
    for (int row = 0; row < result.length; row++) {
      for (int edge = 0; edge < 3; edge++) {
        fractions[edge] = all.get(edge)[row];
      }
      result[row] = box.unscaled(axis, fractions);
    }
    return result;
  }
}
