package dev.mote.app.repl.editing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lays out the manual's paragraphs, tables and examples for a terminal. */
final class HelpFormatter {
  private static final int WIDTH = 79;
  private static final Pattern BLOCK =
      Pattern.compile("(?s)```\\w*\\n(.*?)```|\\S.*?(?=\\n\\n|\\n```|\\z)");
  private static final Pattern MARKUP =
      Pattern.compile("`([^`]*)`|\\*\\*([^*]+)\\*\\*|\\[([^\\]`]+)]\\([^)]*\\)");

  private HelpFormatter() {}

  static String of(String markdown) {
    return BLOCK
        .matcher(markdown.replace("\r\n", "\n"))
        .results()
        .map(block ->
            block.group(1) != null
                ? "Example:\n" + block.group(1).indent(2).stripTrailing()
                : prose(block.group()))
        .collect(Collectors.joining("\n\n"));
  }

  private static String prose(String block) {
    return block.startsWith("|") ? table(block) : hanging("", 0, unmarked(block));
  }

  /** A row becomes its first cell and the rest as a sentence, since columns would not fit. */
  private static String table(String block) {
    List<List<String>> rows = block.lines().map(HelpFormatter::cells).toList();
    List<String> header = rows.getFirst();
    List<List<String>> body = rows.stream().skip(2).toList();
    int width = body.stream().mapToInt(row -> row.getFirst().length()).max().orElse(0) + 4;
    List<String> lines = new ArrayList<>();
    for (List<String> row : body) {
      StringBuilder text = new StringBuilder(row.getLast());
      for (int i = 1; i < Math.min(row.size(), header.size()) - 1; i++) {
        text.append(" (").append(header.get(i)).append(": ").append(row.get(i)).append(')');
      }
      lines.add(hanging("  " + row.getFirst(), width, text.toString()));
    }
    return String.join("\n", lines);
  }

  private static List<String> cells(String row) {
    return Arrays.stream(row.strip().replaceAll("^\\||\\|$", "").split("(?<!\\\\)\\|", -1))
        .map(cell -> unmarked(cell.strip().replace("\\|", "|")))
        .toList();
  }

  private static String unmarked(String text) {
    return MARKUP
        .matcher(text)
        .replaceAll(mark ->
            Matcher.quoteReplacement(
                mark.group(mark.group(1) != null ? 1 : mark.group(2) != null ? 2 : 3)));
  }

  /** Wraps text to the right of a label, which is shorter than the margin. */
  static String hanging(String label, int margin, String text) {
    StringBuilder out = new StringBuilder(label).repeat(' ', margin - label.length());
    int column = margin;
    for (String word : text.strip().split("\\s+", -1)) {
      if (column > margin && column + 1 + word.length() > WIDTH) {
        out.append('\n').repeat(' ', margin);
        column = margin;
      } else if (column > margin) {
        out.append(' ');
        column++;
      }
      out.append(word);
      column += word.length();
    }
    return out.toString();
  }
}
