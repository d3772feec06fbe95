package dev.mote.app.repl.editing;

import dev.mote.script.Dialogue;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/**
 * Tells JLine when an entry is whole and which word Tab completes, with none of a shell's quoting.
 * The reader needs {@code DISABLE_EVENT_EXPANSION} on, and {@code INDENTATION} set to 2.
 */
public final class ScriptParser implements Parser {
  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    int at = Math.clamp(cursor, 0, line.length());
    if (context == ParseContext.ACCEPT_LINE
        && ColonCommand.in(line).isEmpty()
        && Dialogue.isIncomplete(line)) {
      throw new EOFError(-1, -1, "unfinished entry", "", new Surroundings(line, at).depth(), null);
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
        .orElseGet(() -> new Surroundings(line, cursor).typed().unquoted());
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
