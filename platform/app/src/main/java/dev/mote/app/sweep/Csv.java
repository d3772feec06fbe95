package dev.mote.app.sweep;

import dev.mote.io.csv.CsvCells;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Cells are kept as they are written, quotes and all, so a row that is read back stays the same.
 */
final class Csv {
  /** Three digits of exponent cover every double, and keep exact arithmetic cheap. */
  static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");

  private Csv() {}

  /** A number stays one, with its sign. Other text is disarmed for spreadsheets. */
  static String cell(String text) {
    return NUMBER.matcher(text).matches() ? text : CsvCells.ofText(text);
  }

  /** Splits at each comma that is outside quotes. */
  static List<String> split(String line) {
    List<String> cells = new ArrayList<>();
    boolean quoted = false;
    int start = 0;
    for (int at = 0; at < line.length(); at++) {
      quoted ^= line.charAt(at) == '"';
      if (line.charAt(at) == ',' && !quoted) {
        cells.add(line.substring(start, at));
        start = at + 1;
      }
    }
    cells.add(line.substring(start));
    return cells;
  }
}
