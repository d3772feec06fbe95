package dev.mote.app.repl.editing;

/** A piece of source text. It is {@code unfinished} if more text would still fall inside it. */
record ScriptToken(Kind kind, int start, String text, boolean unfinished) {
  /** Stands for whatever lies before the first token. */
  static final ScriptToken NONE = new ScriptToken(Kind.OPERATOR, 0, "", false);

  enum Kind {
    NAME,
    KEYWORD,
    NUMBER,
    STRING,
    TEMPLATE,
    REGEX,
    COMMENT,
    OPEN,
    CLOSE,
    OPERATOR
  }

  int end() {
    return start + text.length();
  }

  boolean is(String spelling) {
    return text.equals(spelling);
  }

  boolean isDot() {
    return is(".") || is("?.");
  }

  boolean isWord() {
    return kind == Kind.NAME || kind == Kind.KEYWORD;
  }

  /** The text, without a string's quotes. */
  String unquoted() {
    return kind == Kind.STRING ? text.substring(1, text.length() - (unfinished ? 0 : 1)) : text;
  }
}
