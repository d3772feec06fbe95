package dev.mote.io.csv;

import dev.mote.io.text.Decimals;
import dev.mote.io.text.GrowingColumn;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One column's numbers, and the first cell of each kind: only all together tell what it holds. */
final class CsvColumn {
  enum Kind {
    /** A number without a decimal mark. */
    WHOLE,
    POINT,
    /** Such as 1.234, where the point may also group thousands. */
    POINT_OR_THOUSANDS,
    COMMA,
    /** Such as 1,234, where the comma may also group thousands. */
    COMMA_OR_THOUSANDS,
    MISSING,
    TEXT
  }

  record Cell(long line, String text) {}

  private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Set<String> NO_VALUE = Set.of("", "na", "n/a", "#n/a", "null", "none");

  final String name;
  private final boolean builtIn;
  private final GrowingColumn values = new GrowingColumn();
  private final Map<Kind, Cell> firsts = new EnumMap<>(Kind.class);
  private long numbersLessTexts;
  private @Nullable Cell padded;

  CsvColumn(String name) {
    this.name = name;
    this.builtIn = CsvHeader.isBuiltIn(name);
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
      kind = mayGroup(cell) ? Kind.COMMA_OR_THOUSANDS : Kind.COMMA;
    } else if (cell.indexOf('.') < 0) {
      kind = Kind.WHOLE;
    } else {
      kind = mayGroup(cell) ? Kind.POINT_OR_THOUSANDS : Kind.POINT;
    }
    if (padded == null && cell.endsWith("0") && mayGroup(cell)) {
      padded = new Cell(line, cell);
    }
    values.add(value);
    numbersLessTexts += kind == Kind.TEXT ? -1 : kind == Kind.MISSING ? 0 : 1;
    if (!firsts.containsKey(kind)) {
      firsts.put(kind, new Cell(line, cell));
    }
    return kind;
  }

  private static boolean mayGroup(String cell) {
    return cell.length() <= "-123,456".length() && THOUSANDS.matcher(cell).matches();
  }

  /** Such as 1.250 beside 980: a program that pads its decimals with zeros would write 980.000. */
  Optional<Cell> likelyGrouped() {
    return first(Kind.WHOLE).map(_ -> padded);
  }

  Optional<Cell> first(Kind kind) {
    return Optional.ofNullable(firsts.get(kind));
  }

  static Optional<Cell> first(List<CsvColumn> columns, Kind kind) {
    return columns.stream()
        .flatMap(column -> column.first(kind).stream())
        .min(Comparator.comparingLong(Cell::line));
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
