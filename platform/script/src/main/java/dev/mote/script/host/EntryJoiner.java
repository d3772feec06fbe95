package dev.mote.script.host;

import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.VarNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Joins a session's entries into one script, changing only what would not run the same. */
final class EntryJoiner {
  /** A word that may be a variable. Taking too many for one only costs a needless {@code var}. */
  private static final Pattern WORD =
      Pattern.compile("(?<![\\p{L}\\d_$])(?<!(?<!\\.)\\.)[\\p{L}_$][\\p{L}\\d_$]*+(?!\\s*=>)");

  private EntryJoiner() {}

  static String of(List<String> entries) {
    List<String> texts =
        entries.stream()
            .filter(entry -> !entry.isBlank())
            .map(entry -> ParsedScript.objectAsExpression(entry.strip()))
            .toList();
    Map<String, Integer> declarations = new HashMap<>();
    texts.stream()
        .map(ParsedScript::of)
        .filter(Objects::nonNull)
        .forEach(entry -> entry.names().forEach(name -> declarations.merge(name, 1, Integer::sum)));
    StringBuilder script = new StringBuilder();
    Set<String> mentioned = new HashSet<>();
    for (int i = 0; i < texts.size(); i++) {
      ParsedScript entry = ParsedScript.of(texts.get(i));
      if (entry == null) {
        script.append(texts.get(i)).append('\n');
        continue;
      }
      ScriptRewriter rewrite =
          new ScriptRewriter(entry)
              .loosen(name -> mentioned.contains(name) || declarations.getOrDefault(name, 0) > 1);
      for (VarNode node : entry.declarations()) {
        // Hoisted, it would replace what the earlier entries meant by its name.
        if (node.isHoistableDeclaration() && mentioned.contains(node.getName().getName())) {
          rewrite.assign(node);
        }
      }
      if (entry.resultStart() >= 0
          && !(declarations.containsKey("_") && mentioned.contains("_"))
          && readsResult(texts.subList(i + 1, texts.size()))) {
        rewrite.insert(entry.resultStart(), "_ = ");
      }
      script.append(terminated(rewrite.text(), entry)).append('\n');
      mentioned.addAll(words(entry.text()));
    }
    return script.toString();
  }

  private static List<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).toList();
  }

  /** Whether these entries mention {@code _} before one of them replaces it. */
  private static boolean readsResult(List<String> later) {
    for (String text : later) {
      if (words(text).contains("_")) {
        return true;
      }
      ParsedScript entry = ParsedScript.of(text);
      if (entry != null && entry.resultStart() >= 0) {
        return false;
      }
    }
    return false;
  }

  /** Adds a semicolon, ahead of any last comment, so that the next line cannot continue this. */
  private static String terminated(String text, ParsedScript entry) {
    int end = text.indexOf("//", text.lastIndexOf('\n') + 1);
    while (end >= 0 && ParsedScript.of(text.substring(0, end)) == null) {
      end = text.indexOf("//", end + 1);
    }
    String code = end < 0 ? text : text.substring(0, end).stripTrailing();
    if (entry.last() == null || code.endsWith(";") || endsInBlock(code, entry)) {
      return text;
    }
    boolean afterComment = code.length() <= text.lastIndexOf('\n');
    return afterComment ? text + "\n;" : code + ";" + text.substring(code.length());
  }

  private static boolean endsInBlock(String code, ParsedScript entry) {
    // An expression would take the bracket for a call, and an empty call is no statement.
    return code.endsWith("}")
        && !(entry.last() instanceof ExpressionStatement)
        && ParsedScript.of(code + "\n()") == null;
  }
}
