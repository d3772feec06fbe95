package dev.mote.app.sweep;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldModifier;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import dev.mote.io.csv.CsvCells;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Cells are kept as they are written, quotes and all, so a row that is read back stays the same.
 */
final class Csv {
  /** Three digits of exponent cover every double, and keep exact arithmetic cheap. */
  static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");

  private static final FieldModifier KEEP_QUOTES =
      new FieldModifier() {
        @Override
        public String modify(long line, int index, boolean quoted, String cell) {
          return quoted ? CsvCells.quoted(cell) : cell;
        }
      };

  private Csv() {}

  /** A number stays one, with its sign. Other text is disarmed for spreadsheets. */
  static String cell(String text) {
    return NUMBER.matcher(text).matches() ? text : CsvCells.ofText(text);
  }

  /** A line that is not CSV is one cell, which matches no header and no row. */
  static List<String> split(String line) {
    var cells =
        StringArrayHandler.of(row -> row.fieldModifier(KEEP_QUOTES).maxFields(line.length() + 1));
    try {
      return List.of(CsvReader.builder().ofSingleCsvRecord(cells, line));
    } catch (CsvParseException _) {
      return List.of(line);
    }
  }
}
