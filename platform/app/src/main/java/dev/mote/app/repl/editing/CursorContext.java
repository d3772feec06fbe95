package dev.mote.app.repl.editing;

import dev.mote.app.repl.editing.ScriptToken.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the cursor is in: the word being typed, the tokens before it, and the open brackets. */
final class CursorContext {
  /**
   * An open bracket, or the top level.
   *
   * @param index of its token
   * @param callee the global or dotted path that it calls, or ""
   * @param key the property whose value the cursor is in, or ""
   */
  record Bracket(String text, int index, String callee, String key) {}

  private static final Bracket TOP = new Bracket("", -1, "", "");

  private final String text;
  private final List<ScriptToken> before = new ArrayList<>();
  private final List<Bracket> open = new ArrayList<>(List.of(TOP));
  private final Set<String> parameters = new HashSet<>();
  private final ScriptToken typed;
  private Bracket closed = TOP;

  CursorContext(String text, int cursor) {
    this.text = text;
    List<ScriptToken> tokens = ScriptLexer.tokens(text.substring(0, cursor));
    ScriptToken last = tokens.isEmpty() ? ScriptToken.NONE : tokens.getLast();
    boolean inside = last.end() == cursor && (last.unfinished() || last.isWord());
    typed = inside ? tokens.removeLast() : new ScriptToken(Kind.NAME, cursor, "", false);
    tokens.stream().filter(token -> token.kind() != Kind.COMMENT).forEach(this::read);
  }

  private void read(ScriptToken token) {
    Bracket in = open.getLast();
    if (token.is("=>") && previous(0).kind() == Kind.NAME) {
      parameters.add(previous(0).text());
    } else if (previous(0).is(")") && (token.is("=>") || (token.is("{") && closedFunction()))) {
      before.subList(closed.index() + 1, before.size()).forEach(t -> parameters.add(t.text()));
    }
    if (token.kind() == Kind.OPEN) {
      open.add(new Bracket(token.text(), before.size(), token.is("(") ? path(0) : "", ""));
    } else if (token.kind() == Kind.CLOSE && open.size() > 1) {
      closed = open.removeLast();
    } else if (token.is(",")) {
      open.set(open.size() - 1, new Bracket(in.text(), in.index(), in.callee(), ""));
    } else if (token.is(":") && in.text().equals("{") && in.key().isEmpty()) {
      String key = previous(0).unquoted();
      open.set(open.size() - 1, new Bracket("{", in.index(), "", key));
    }
    before.add(token);
  }

  private boolean closedFunction() {
    return token(closed.index() - 1).is("function") || token(closed.index() - 2).is("function");
  }

  /** The token that the cursor ends, cut at the cursor; an empty name between tokens. */
  ScriptToken typed() {
    return typed;
  }

  /** The tokens before the typed one, counted backwards from 0. */
  ScriptToken previous(int back) {
    return token(before.size() - 1 - back);
  }

  ScriptToken token(int index) {
    return index < 0 ? ScriptToken.NONE : before.get(index);
  }

  /** The open brackets, counted outwards from 0. */
  Bracket bracket(int out) {
    return open.get(Math.max(0, open.size() - 1 - out));
  }

  /** How many tokens lie before the typed one, from this bracket on. */
  int tokensFrom(Bracket bracket) {
    return before.size() - bracket.index();
  }

  Bracket lastClosed() {
    return closed;
  }

  boolean isParameter(String name) {
    return parameters.contains(name);
  }

  /** The dotted path that ends at a previous token; "" unless it is made of names alone. */
  String path(int back) {
    List<String> names = new ArrayList<>();
    for (int at = back; previous(at).kind() == Kind.NAME; at += 2) {
      names.addFirst(previous(at).text());
      if (!previous(at + 1).isDot()) {
        return String.join(".", names);
      }
    }
    return "";
  }

  /** The other keys of the innermost object, on both sides of the cursor. */
  Set<String> givenKeys() {
    Set<String> keys = new HashSet<>();
    int depth = 0;
    boolean atKey = true;
    int start = token(bracket(0).index()).end();
    for (ScriptToken token : ScriptLexer.tokens(text.substring(start))) {
      if (token.kind() == Kind.COMMENT) {
        continue;
      }
      if (atKey && start + token.start() != typed.start()) {
        keys.add(token.unquoted());
      }
      depth += token.kind() == Kind.OPEN ? 1 : token.kind() == Kind.CLOSE ? -1 : 0;
      if (depth < 0) {
        break;
      }
      atKey = depth == 0 && token.is(",");
    }
    return keys;
  }

  /**
   * Levels of indentation: brackets that open on one line count once, and literal text has none.
   */
  int depth() {
    if (typed.kind() == Kind.TEMPLATE || typed.kind() == Kind.STRING) {
      return 0;
    }
    return (int)
        open.stream()
            .skip(1)
            .map(bracket -> text.lastIndexOf('\n', token(bracket.index()).start()))
            .distinct()
            .count();
  }
}
