package dev.mote.io.csv;

import dev.mote.api.plugin.Source;
import dev.mote.io.csv.CsvColumn.Cell;
import dev.mote.io.csv.CsvColumn.Kind;
import dev.mote.io.text.TextLines;
import java.util.List;
import java.util.Optional;

/** Checks that a table's points or commas mark decimals, as they were read, and not thousands. */
record DecimalMarks(Source source, char separator, List<CsvColumn> columns) {
  void check() {
    Optional<Cell> sureComma = CsvColumn.first(columns, Kind.COMMA);
    Optional<Cell> surePoint = CsvColumn.first(columns, Kind.POINT);
    Cell comma = sureComma.or(() -> CsvColumn.first(columns, Kind.COMMA_OR_THOUSANDS)).orElse(null);
    Cell point = surePoint.or(() -> CsvColumn.first(columns, Kind.POINT_OR_THOUSANDS)).orElse(null);
    if (comma != null && point != null) {
      throw source.error(
          comma.line(),
          "%s has a comma, but %s on line %d a point; use one decimal mark, and none for thousands"
              .formatted(
                  TextLines.quoted(comma.text()), TextLines.quoted(point.text()), point.line()));
    } else if (sureComma.isPresent() || surePoint.isPresent()) {
      return;
    } else if (comma != null && separator != ';') {
      throw source.error(comma.line(), doubt(comma));
    }
    Optional<Cell> grouped =
        columns.stream().flatMap(column -> column.likelyGrouped().stream()).findFirst();
    if (separator == ';') {
      if (grouped.isPresent()) {
        throw source.error(grouped.get().line(), doubt(grouped.get()));
      }
      // Semicolons go with decimal commas, so those are in doubt only beside whole numbers.
      List<CsvColumn> mixed =
          columns.stream().filter(all -> all.first(Kind.WHOLE).isPresent()).toList();
      Optional.ofNullable(point)
          .or(() -> CsvColumn.first(mixed, Kind.COMMA_OR_THOUSANDS))
          .ifPresent(this::warn);
    } else if (separator != ',') {
      grouped.ifPresent(this::warn);
    }
  }

  private void warn(Cell cell) {
    source.warn("line " + cell.line() + " is read with decimals, but " + doubt(cell));
  }

  private static String doubt(Cell cell) {
    return "the %s in %s may mark decimals or thousands; write %s for decimals, or %s for thousands"
        .formatted(
            cell.text().contains(",") ? "comma" : "point",
            TextLines.quoted(cell.text()),
            cell.text() + "0",
            cell.text().replaceAll("[.,]", ""));
  }
}
