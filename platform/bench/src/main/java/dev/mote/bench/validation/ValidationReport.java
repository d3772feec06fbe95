package dev.mote.bench.validation;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mote.api.MoteException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one script reported through {@code report.js}. */
record ValidationReport(List<ValidationCheck> checks, List<Plot> plots) {
  private static final ObjectMapper JSON = new ObjectMapper();

  static ValidationReport read(String output) {
    List<ValidationCheck> checks = marked("@check ", output).map(ValidationCheck::of).toList();
    if (checks.isEmpty()) {
      throw new MoteException("the script checked nothing");
    }
    return new ValidationReport(checks, marked("@plot ", output).map(Plot::of).toList());
  }

  private static Stream<JsonNode> marked(String mark, String output) {
    return output
        .lines()
        .filter(line -> line.startsWith(mark))
        .map(line -> parse(line.substring(mark.length())));
  }

  private static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException failure) {
      throw new MoteException("the script's report is not JSON: " + text, null, failure);
    }
  }

  long failures() {
    return checks.stream().filter(check -> !check.passes()).count();
  }

  /** The table in aligned columns, for a terminal. */
  List<String> lines() {
    List<List<String>> rows =
        Stream.concat(
                Stream.of(ValidationCheck.HEADINGS), checks.stream().map(ValidationCheck::cells))
            .toList();
    int[] widths =
        IntStream.range(0, ValidationCheck.HEADINGS.size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
            .toArray();
    return rows.stream().map(row -> aligned(row, widths)).toList();
  }

  private static String aligned(List<String> row, int[] widths) {
    return IntStream.range(0, widths.length)
        .mapToObj(i -> "  " + row.get(i) + " ".repeat(widths[i] - row.get(i).length()))
        .collect(Collectors.joining())
        .stripTrailing();
  }

  String markdown() {
    List<String> lines = new ArrayList<>();
    lines.add(tableRow(ValidationCheck.HEADINGS));
    lines.add(tableRow(ValidationCheck.HEADINGS.stream().map(_ -> "---").toList()));
    checks.forEach(check -> lines.add(tableRow(check.cells())));
    lines.add("");
    for (Plot plot : plots) {
      lines.add(
          "<img src=\"" + plot.picture() + "\" alt=\"" + SvgPlot.escape(plot.title()) + "\">");
    }
    return String.join("\n", lines).strip();
  }

  private static String tableRow(List<String> cells) {
    return cells.stream()
        .map(cell -> cell.replace("|", "\\|").replace("<", "&lt;"))
        .collect(Collectors.joining(" | ", "| ", " |"));
  }
}
