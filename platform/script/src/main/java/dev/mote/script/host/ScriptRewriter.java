package dev.mote.script.host;

import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.VarNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Edits to a script's top level that leave every line where it is. */
final class ScriptRewriter {
  private record Edit(int from, int to, String text) {}

  /** A keyword, and the blanks and comments up to what it declares. */
  private static final Pattern KEYWORD =
      Pattern.compile("\\b(?:const|let)\\b(?=((?:[\\s\\h]++|/\\*(?s:.*?)\\*/|//.*+)*+))");

  private final ParsedScript parsed;
  private final List<Edit> edits = new ArrayList<>();

  ScriptRewriter(ParsedScript parsed) {
    this.parsed = parsed;
  }

  /** Makes a {@code var} of each const, let and class statement that declares a chosen name. */
  ScriptRewriter loosen(Predicate<String> chosen) {
    List<VarNode> lexical = parsed.declarations().stream().filter(VarNode::isBlockScoped).toList();
    TreeMap<Integer, List<VarNode>> byStart = new TreeMap<>();
    for (VarNode node : lexical) {
      if (!node.isClassDeclaration()) {
        byStart.computeIfAbsent(ParsedScript.position(node), _ -> new ArrayList<>()).add(node);
      } else if (chosen.test(node.getName().getName())) {
        assign(node);
      }
    }
    TreeMap<Integer, Edit> keywords = new TreeMap<>();
    for (Matcher found = KEYWORD.matcher(parsed.text()); found.find(); ) {
      if (byStart.containsKey(found.end(1))) {
        keywords.putIfAbsent(found.end(1), new Edit(found.start(), found.end(), "var"));
      }
    }
    keywords.forEach((start, keyword) -> {
      int next = Objects.requireNonNullElse(keywords.higherKey(start), Integer.MAX_VALUE);
      List<VarNode> nodes =
          byStart.subMap(start, next).values().stream().flatMap(List::stream).toList();
      if (nodes.stream().anyMatch(node -> chosen.test(node.getName().getName()))) {
        edits.add(keyword);
        // A bare var would keep the old value.
        nodes.stream()
            .filter(node -> !node.hasInit() && !node.isDestructuring())
            .forEach(node -> insert(node.getName().getFinish(), " = undefined"));
      }
    });
    return this;
  }

  /** Turns a class or function declaration into an assignment to a {@code var}. */
  void assign(VarNode declaration) {
    Expression value = declaration.getInit();
    insert(value.getStart(), "var " + declaration.getName().getName() + " = ");
    edits.add(new Edit(value.getFinish() - 1, value.getFinish(), "};"));
  }

  void insert(int at, String text) {
    edits.add(new Edit(at, at, text));
  }

  String text() {
    StringBuilder result = new StringBuilder();
    int done = 0;
    edits.sort(Comparator.comparingInt(Edit::from));
    for (Edit edit : edits) {
      result.append(parsed.text(), done, edit.from()).append(edit.text());
      done = edit.to();
    }
    return result.append(parsed.text().substring(done)).toString();
  }
}
