package dev.mote.io.csv;

import dev.mote.api.Field;
import dev.mote.api.plugin.Source;
import dev.mote.io.text.ColumnNames;
import dev.mote.io.text.Decimals;
import dev.mote.io.text.TextLines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The line that names the columns: the first with an x and a y. It also tells the separator.
 *
 * @param cells as the file spells them
 * @param names the same, with built-in fields in mote's spelling
 */
record CsvHeader(long line, char separator, List<String> cells, List<String> names) {
  private static final int MOST_TITLE_LINES = 100;
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|', ' ');
  private static final List<String> ALWAYS_WRITTEN =
      List.of("id", "x", "y", "vx", "vy", "fx", "fy", "mass", "radius", "type");
  private static final Pattern UNIT =
      Pattern.compile("\\s?(\\([^()]*\\)|\\[[^\\[\\]\\d][^\\[\\]]*])$");

  /** Leaves the lines before the first row. */
  static CsvHeader find(Source source, TextLines lines) throws IOException {
    Map<Long, String> titles = new LinkedHashMap<>();
    // A comment, as NumPy writes it, or words between spaces are a header only if a row follows.
    Optional<CsvHeader> doubtful = Optional.empty();
    while (titles.size() <= MOST_TITLE_LINES && lines.nextWithWords()) {
      String text = CsvCells.trim(lines.text());
      boolean comment = text.startsWith("#");
      Optional<CsvHeader> header = of(lines.number(), comment ? text.substring(1) : lines.text());
      if (header.isPresent() && !comment && header.get().separator != ' ') {
        return header.get().checked(source, titles);
      } else if (header.isPresent()) {
        doubtful = header;
      } else if (!comment && doubtful.isPresent() && doubtful.get().fits(lines.text())) {
        lines.pushBack();
        return doubtful.get().checked(source, titles);
      } else if (!comment) {
        doubtful = Optional.empty();
        titles.put(lines.number(), lines.text());
      }
    }
    throw source.error(
        titles.keySet().stream().findFirst().orElse(1L),
        "expected a header that names the columns x and y, but "
            + titles.values().stream()
                .findFirst()
                .map(first -> "the file begins with " + TextLines.quoted(first))
                .orElse("the file has no rows"));
  }

  private static Optional<CsvHeader> of(long line, String text) {
    for (char separator : SEPARATORS) {
      List<String> cells =
          new ArrayList<>(CsvCells.split(text, separator, Integer.MAX_VALUE).orElse(List.of()));
      while (!cells.isEmpty() && cells.getLast().isEmpty()) {
        cells.removeLast();
      }
      List<String> exact =
          Field.BUILT_IN.stream().map(Field::name).filter(cells::contains).toList();
      boolean capitals = cells.contains("X") && !cells.contains("x");
      // In a header that mote wrote, a Z is a field of its own.
      List<String> names =
          exact.containsAll(ALWAYS_WRITTEN)
              ? cells
              : cells.stream().map(cell -> nameOf(cell, exact, capitals)).toList();
      if (names.contains(Field.X.name()) && names.contains(Field.Y.name())) {
        return Optional.of(new CsvHeader(line, separator, cells, names));
      }
    }
    return Optional.empty();
  }

  /** {@code X} and {@code x (m)} stand for x, unless there is an x too. */
  private static String nameOf(String cell, List<String> exact, boolean capitals) {
    String plain = UNIT.matcher(cell).replaceFirst("").toLowerCase(Locale.ROOT);
    if ((isBuiltIn(plain) && !exact.contains(plain)) || plain.equals(CsvFormat.SPECIES)) {
      return plain;
    }
    // Where even x is a capital, capitals are the header's style and not a part of the names.
    return capitals ? cell.toLowerCase(Locale.ROOT) : cell;
  }

  static boolean isBuiltIn(String name) {
    return Field.BUILT_IN.stream()
        .anyMatch(field -> !field.isHidden() && field.name().equals(name));
  }

  private CsvHeader checked(Source source, Map<Long, String> titles) {
    if (names.size() > ColumnNames.MOST) {
      throw source.error(line, "there are more than " + ColumnNames.MOST + " columns");
    }
    for (String name : names) {
      if ((isBuiltIn(name) || name.equals(CsvFormat.SPECIES))
          && names.indexOf(name) != names.lastIndexOf(name)) {
        throw source.error(line, "two columns are named '" + name + "'");
      }
    }
    titles.forEach((number, title) -> {
      if (fits(title)) {
        throw source.error(number, "this row is above the header, which is on line " + line);
      }
    });
    return this;
  }

  /** Whether a line has numbers where x and y belong. */
  boolean fits(String text) {
    List<String> row = CsvCells.split(text, separator, names.size() - 1).orElse(List.of());
    return List.of(Field.X, Field.Y).stream()
        .map(field -> names.indexOf(field.name()))
        .allMatch(
            at -> at < row.size() && Decimals.parse(row.get(at).replace(',', '.')).isPresent());
  }
}
