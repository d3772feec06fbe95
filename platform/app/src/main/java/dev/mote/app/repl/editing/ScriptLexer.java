package dev.mote.app.repl.editing;

import dev.mote.app.repl.editing.ScriptToken.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts JavaScript into tokens. It accepts any text, since most of what it sees is half typed. */
final class ScriptLexer {
  private static final Set<String> VALUES =
      Set.of("true", "false", "null", "undefined", "this", "super", "NaN", "Infinity");
  private static final Set<String> RESERVED =
      Set.of(
          """
          async await break case catch class const continue debugger default delete do else export \
          extends finally for function if import in instanceof let new of return static switch \
          throw try typeof var void while with yield\
          """
              .split(" ", -1));
  private static final Pattern NUMBER =
      Pattern.compile("0[xXbBoO]\\w*|(\\d[\\d_]*\\.?|\\.\\d)[\\d_]*([eE][+-]?\\d*)?n?");
  private static final Pattern OPERATOR =
      Pattern.compile("\\.\\.\\.|=>|\\?\\.(?!\\d)|\\+\\+|--|[=!]==?|.", Pattern.DOTALL);

  private final String text;
  private final List<ScriptToken> tokens = new ArrayList<>();
  private final Deque<ScriptToken> open = new ArrayDeque<>();
  private ScriptToken previous = ScriptToken.NONE;
  private int at;

  private ScriptLexer(String text) {
    this.text = text;
  }

  static List<ScriptToken> tokens(String text) {
    ScriptLexer lexer = new ScriptLexer(text);
    while (lexer.at < text.length()) {
      lexer.next();
    }
    return lexer.tokens;
  }

  private void next() {
    char first = text.charAt(at);
    if (Character.isWhitespace(first)) {
      at++;
    } else if (text.startsWith("//", at)) {
      int end = text.indexOf('\n', at);
      emit(Kind.COMMENT, end < 0 ? text.length() : end, end < 0);
    } else if (text.startsWith("/*", at)) {
      int end = text.indexOf("*/", at + 2);
      emit(Kind.COMMENT, end < 0 ? text.length() : end + 2, end < 0);
    } else if (first == '\'' || first == '"') {
      delimited(Kind.STRING, first);
    } else if (first == '`') {
      template(at + 1);
    } else if (first == '/' && !followsValue()) {
      delimited(Kind.REGEX, first);
    } else if ("([{".indexOf(first) >= 0) {
      open.push(emit(Kind.OPEN, at + 1, false));
    } else if (")]}".indexOf(first) >= 0) {
      emit(Kind.CLOSE, at + 1, false);
      if (!open.isEmpty() && open.pop().is("${")) {
        template(at);
      }
    } else if (Character.isJavaIdentifierStart(text.codePointAt(at))) {
      int end = wordEnd(at);
      String word = text.substring(at, end);
      boolean keyword = !previous.isDot() && (RESERVED.contains(word) || VALUES.contains(word));
      emit(keyword ? Kind.KEYWORD : Kind.NAME, end, false);
    } else if (!match(NUMBER, Kind.NUMBER)) {
      match(OPERATOR, Kind.OPERATOR);
    }
  }

  /** After a value a slash divides; anywhere else it begins a regular expression. */
  private boolean followsValue() {
    return switch (previous.kind()) {
      case KEYWORD -> VALUES.contains(previous.text());
      case OPERATOR -> previous.is("++") || previous.is("--");
      case OPEN -> false;
      default -> true;
    };
  }

  private void delimited(Kind kind, char delimiter) {
    boolean inClass = false;
    int end = at + 1;
    while (end < text.length() && text.charAt(end) != '\n') {
      char c = text.charAt(end);
      end += c == '\\' ? 2 : 1;
      if (c == delimiter && !inClass) {
        emit(kind, kind == Kind.REGEX ? wordEnd(end) : end, false);
        return;
      }
      inClass = kind == Kind.REGEX && (c == '[' || (inClass && c != ']'));
    }
    emit(kind, Math.min(end, text.length()), true);
  }

  /** Reads literal text up to the closing backtick or the next substitution. */
  private void template(int from) {
    for (int end = from; end < text.length(); end += text.charAt(end) == '\\' ? 2 : 1) {
      if (text.charAt(end) == '`') {
        emit(Kind.TEMPLATE, end + 1, false);
        return;
      }
      if (text.startsWith("${", end)) {
        emit(Kind.TEMPLATE, end, false);
        open.push(emit(Kind.OPEN, end + 2, false));
        return;
      }
    }
    emit(Kind.TEMPLATE, text.length(), true);
  }

  private int wordEnd(int from) {
    int end = from;
    while (end < text.length() && Character.isJavaIdentifierPart(text.codePointAt(end))) {
      end = text.offsetByCodePoints(end, 1);
    }
    return end;
  }

  private boolean match(Pattern pattern, Kind kind) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    boolean found = matcher.lookingAt();
    if (found) {
      emit(kind, matcher.end(), false);
    }
    return found;
  }

  private ScriptToken emit(Kind kind, int end, boolean unfinished) {
    ScriptToken token = new ScriptToken(kind, at, text.substring(at, end), unfinished);
    tokens.add(token);
    if (kind != Kind.COMMENT) {
      previous = token;
    }
    at = end;
    return token;
  }
}
