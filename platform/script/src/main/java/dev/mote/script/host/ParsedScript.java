package dev.mote.script.host;

import com.oracle.js.parser.ErrorManager;
import com.oracle.js.parser.Parser;
import com.oracle.js.parser.ParserException;
import com.oracle.js.parser.ScriptEnvironment;
import com.oracle.js.parser.Source;
import com.oracle.js.parser.Token;
import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.Statement;
import com.oracle.js.parser.ir.Symbol;
import com.oracle.js.parser.ir.VarNode;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A script's text with its syntax tree, and what those say about its top level. */
record ParsedScript(String text, FunctionNode tree) {
  private static final ScriptEnvironment SYNTAX =
      ScriptEnvironment.builder()
          .ecmaScriptVersion(ScriptEnvironment.ES_STAGING)
          .shebang(true)
          .build();

  /**
   * What ends a template, a comment, a try or a continued string: their errors are not at the end.
   */
  private static final List<String> CLOSERS =
      List.of("", "`", "}`", "*/", "\nfinally {}", "\n'", "\n\"");

  /** The parsed of a text, or null if that is not a program. */
  static @Nullable ParsedScript of(String text) {
    try {
      return new ParsedScript(text, parse(text));
    } catch (ParserException | StackOverflowError _) {
      return null;
    }
  }

  private static FunctionNode parse(String text) {
    Source source = Source.sourceFor("entry", text);
    return new Parser(SYNTAX, source, new ErrorManager.ThrowErrorManager(), false).parse();
  }

  /** Puts an entry such as <code>{ a: 1 }</code> in brackets, so that it is not read as a block. */
  static String objectAsExpression(String entry) {
    if (!entry.stripLeading().startsWith("{")) {
      return entry;
    }
    String bare = entry.stripTrailing().replaceFirst(";$", "");
    return Stream.of("(" + bare + ")", "(" + bare + "\n)")
        .filter(wrapped -> of(wrapped) != null)
        .findFirst()
        .orElse(entry);
  }

  static boolean isIncomplete(String text) {
    if (of(objectAsExpression(text)) != null) {
      return false;
    }
    boolean mayBeObject = text.stripLeading().startsWith("{") && of("(" + text) == null;
    return CLOSERS.stream()
        .anyMatch(end -> isPrefix(text + end) || (mayBeObject && isPrefix("(" + text + end)));
  }

  private static boolean isPrefix(String text) {
    try {
      parse(text);
      return true;
    } catch (ParserException fault) {
      return fault.isIncompleteSource();
    } catch (StackOverflowError _) {
      return false;
    }
  }

  /** Where a node's first token is. */
  static int position(Node node) {
    return Token.descPosition(node.getToken());
  }

  /** The top-level declarations, one for each name. */
  List<VarNode> declarations() {
    return tree.getBody().getStatements().stream()
        .filter(VarNode.class::isInstance)
        .map(VarNode.class::cast)
        .toList();
  }

  /** The globals that it declares, with each {@code var} inside a block. */
  Set<String> names() {
    Set<String> names = new HashSet<>();
    for (Symbol symbol : tree.getBody().getScope().getSymbols()) {
      names.add(symbol.getName());
    }
    return names;
  }

  /** The last statement in the text; in the tree, functions come first. */
  @Nullable Statement last() {
    return tree.getBody().getStatements().stream()
        .max(Comparator.comparingInt(ParsedScript::position))
        .orElse(null);
  }

  boolean endsInDeclaration() {
    return last() instanceof VarNode
        || (last() instanceof ExpressionStatement statement
            && statement.getExpression().isTokenType(TokenType.ASSIGN_INIT));
  }

  /** Where the last statement starts if it is an expression; else -1. */
  int resultStart() {
    return last() instanceof ExpressionStatement statement && !endsInDeclaration()
        ? position(statement)
        : -1;
  }
}
