package dev.mote.app.repl.editing;

import dev.mote.script.host.ReplEvaluator;
import java.util.List;
import org.jline.reader.Buffer;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.Parser.ParseContext;

/**
 * Tells JLine when an entry is whole and which word Tab completes, with none of a shell's quoting.
 * Its reader must go through {@link #configure}.
 */
public final class ScriptParser implements Parser {
  static final String INDENT = "  ";

  /** Turns on indentation, and turns off whatever in JLine would alter typed JavaScript. */
  public static void configure(LineReader reader) {
    reader.setOpt(LineReader.Option.DISABLE_EVENT_EXPANSION);
    reader.unsetOpt(LineReader.Option.INSERT_TAB);
    reader.setVariable(LineReader.INDENTATION, INDENT.length());
    reader.getWidgets().put(LineReader.INSERT_CLOSE_PAREN, () -> close(reader.getBuffer(), ')'));
    reader.getWidgets().put(LineReader.INSERT_CLOSE_SQUARE, () -> close(reader.getBuffer(), ']'));
    reader.getWidgets().put(LineReader.INSERT_CLOSE_CURLY, () -> close(reader.getBuffer(), '}'));
  }

  /** JLine's own widgets delete the spaces before any closing bracket, even in a string. */
  private static boolean close(Buffer buffer, char bracket) {
    String head = buffer.upToCursor();
    String line = head.substring(head.lastIndexOf('\n') + 1);
    int depth = new CursorContext(head, head.length()).depth();
    if (depth > 0 && line.equals(INDENT.repeat(depth))) {
      buffer.backspace(INDENT.length());
    }
    buffer.write(bracket);
    return true;
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    int at = Math.clamp(cursor, 0, line.length());
    if (context == ParseContext.ACCEPT_LINE
        && ColonCommand.in(line).isEmpty()
        && ReplEvaluator.isIncomplete(line)) {
      throw new EOFError(-1, -1, "unfinished entry", "", new CursorContext(line, at).depth(), null);
    }
    return new Entry(line, at, wordBefore(line, at));
  }

  @Override
  public boolean isEscapeChar(char c) {
    return false;
  }

  private static String wordBefore(String line, int cursor) {
    return ColonCommand.in(line.substring(0, cursor))
        .map(command -> command.nameEnd() == cursor ? ":" + command.name() : command.argument())
        .orElseGet(() -> new CursorContext(line, cursor).typed().unquoted());
  }

  /** The word stops at the cursor, so that completing never eats what follows. */
  private record Entry(String line, int cursor, String word) implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }
}
