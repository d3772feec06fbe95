package dev.mote.app.repl.editing;

import static org.jline.utils.AttributedStyle.DEFAULT;

import dev.mote.app.repl.editing.ScriptToken.Kind;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colours an entry as it is typed, in the terminal's own palette. */
public final class ScriptHighlighter extends DefaultHighlighter {
  private final Set<String> globals;

  /** Marks the globals of the script reference. */
  public ScriptHighlighter() {
    this(ReferenceHelp.load().names());
  }

  public ScriptHighlighter(Collection<String> globals) {
    this.globals = Set.copyOf(globals);
  }

  @Override
  public AttributedString highlight(LineReader reader, String buffer) {
    String sought = reader.getSearchTerm();
    if ((sought != null && !sought.isEmpty())
        || reader.getRegionActive() == LineReader.RegionType.CHAR
        || reader.getRegionActive() == LineReader.RegionType.LINE) {
      return super.highlight(reader, buffer);
    }
    return colour(buffer, reader.getBuffer().upToCursor().length());
  }

  AttributedString colour(String text, int cursor) {
    AttributedStyle[] styles = new AttributedStyle[text.length()];
    Arrays.fill(styles, DEFAULT);
    ColonCommand.in(text)
        .ifPresentOrElse(
            command -> Arrays.fill(styles, 0, command.nameEnd(), ink(AttributedStyle.CYAN).bold()),
            () -> styleScript(ScriptLexer.tokens(text), cursor, styles));
    AttributedStringBuilder line = new AttributedStringBuilder();
    for (int i = 0; i < styles.length; i++) {
      char c = text.charAt(i);
      if (c < ' ' && c != '\n' && c != '\t') {
        // Caret notation, which is what JLine assumes when it places the cursor.
        line.style(styles[i].inverse()).append('^').append((char) (c + '@'));
      } else if (c < ' ' || !Character.isISOControl(c)) {
        line.style(styles[i]).append(c);
      }
    }
    return line.toAttributedString();
  }

  private void styleScript(List<ScriptToken> tokens, int cursor, AttributedStyle[] styles) {
    Deque<ScriptToken> open = new ArrayDeque<>();
    List<ScriptToken> pair = List.of();
    ScriptToken previous = ScriptToken.NONE;
    for (ScriptToken token : tokens) {
      Arrays.fill(styles, token.start(), token.end(), style(token, previous));
      if (token.kind() == Kind.OPEN) {
        open.push(token);
      } else if (token.kind() == Kind.CLOSE && !open.isEmpty()) {
        ScriptToken opener = open.pop();
        boolean fits = Set.of("()", "[]", "{}", "${}").contains(opener.text() + token.text());
        boolean touched = cursor == token.start() || cursor == opener.start();
        if (fits && (cursor == token.end() || (touched && pair.isEmpty()))) {
          pair = List.of(opener, token);
        }
      }
      previous = token;
    }
    pair.forEach(end -> Arrays.fill(styles, end.start(), end.end(), DEFAULT.bold().underline()));
  }

  private AttributedStyle style(ScriptToken token, ScriptToken previous) {
    return switch (token.kind()) {
      case KEYWORD -> ink(AttributedStyle.MAGENTA);
      case NAME ->
          globals.contains(token.text()) && !previous.isDot() ? ink(AttributedStyle.CYAN) : DEFAULT;
      case NUMBER -> ink(AttributedStyle.YELLOW);
      case STRING, TEMPLATE -> ink(AttributedStyle.GREEN);
      case REGEX -> ink(AttributedStyle.RED);
      case COMMENT -> DEFAULT.faint();
      case OPEN, CLOSE, OPERATOR -> DEFAULT;
    };
  }

  private static AttributedStyle ink(int colour) {
    return DEFAULT.foreground(colour);
  }
}
