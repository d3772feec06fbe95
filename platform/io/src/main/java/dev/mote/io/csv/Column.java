package dev.mote.io.csv;

import dev.mote.io.text.Decimals;
import dev.mote.io.text.GrowingColumn;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;

/** One column's numbers, and the first cell of each kind: only all together tell what it holds. */
final class Column {
  enum Kind {
    /** A number without a decimal mark. */
    WHOLE,
    POINT,
    COMMA,
    /** Such as 1,234, where the comma may also group thousands. */
    COMMA_OR_THOUSANDS,
    MISSING,
    TEXT
  }

  record Cell(long line, String text) {}

  private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2},\\d{3}");
  private static final Set<String> NO_VALUE = Set.of("", "na", "n/a", "#n/a", "null", "none");

  final String name;
  private final boolean builtIn;
  private final GrowingColumn values = new GrowingColumn();
  private final Map<Kind, Cell> firsts = new EnumMap<>(Kind.class);
  private long numbersLessTexts;

  Column(String name) {
    this.name = name;
    this.builtIn = Header.isBuiltIn(name);
  }

  Kind add(long line, String cell) {
    boolean comma = cell.indexOf(',') >= 0;
    OptionalDouble number = Decimals.parse(comma ? cell.replace(',', '.') : cell);
    double value = number.orElse(Double.NaN);
    Kind kind;
    if (number.isEmpty()) {
      String word = cell.toLowerCase(Locale.ROOT);
      boolean truth = !builtIn && (word.equals("true") || word.equals("false"));
      kind = truth ? Kind.WHOLE : NO_VALUE.contains(word) ? Kind.MISSING : Kind.TEXT;
      value = truth ? (word.equals("true") ? 1 : 0) : value;
    } else if (comma) {
      kind = THOUSANDS.matcher(cell).matches() ? Kind.COMMA_OR_THOUSANDS : Kind.COMMA;
    } else {
      kind = cell.indexOf('.') >= 0 ? Kind.POINT : Kind.WHOLE;
    }
    values.add(value);
    numbersLessTexts += kind == Kind.TEXT ? -1 : kind == Kind.MISSING ? 0 : 1;
    if (!firsts.containsKey(kind)) {
      firsts.put(kind, new Cell(line, cell));
    }
    return kind;
  }

  Optional<Cell> first(Kind kind) {
    return Optional.ofNullable(firsts.get(kind));
  }

  boolean isBuiltIn() {
    return builtIn;
  }

  /** Labels may include a few that look like numbers. */
  boolean isMostlyText() {
    return numbersLessTexts < 0;
  }

  boolean isBlank() {
    return firsts.size() == 1 && firsts.containsKey(Kind.MISSING);
  }

  double[] values() {
    return values.toArray();
  }
}
