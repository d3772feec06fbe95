package dev.mote.app.repl;

import dev.mote.app.repl.editing.ScriptHighlighter;
import dev.mote.app.repl.editing.ScriptParser;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import org.jline.utils.Status;

/** JLine's reader, set up for JavaScript, with a status line that other threads may change. */
final class LineEditor extends LineReaderImpl {
  private String statusShown = "";

  LineEditor(Terminal terminal, boolean colour) {
    super(terminal, "mote", new HashMap<>());
    setParser(new ScriptParser());
    if (colour) {
      setHighlighter(new ScriptHighlighter());
    }
    // Event expansion would eat "!" and backslashes.
    option(Option.DISABLE_EVENT_EXPANSION, true);
    option(Option.HISTORY_REDUCE_BLANKS, false);
    option(Option.HISTORY_IGNORE_SPACE, false);
    setVariable(SECONDARY_PROMPT_PATTERN, " ...  ");
    setVariable(BLINK_MATCHING_PAREN, 0);
  }

  void keepHistory(Path file, Consumer<String> warnings) {
    HistoryFile.prepare(file, warnings)
        .ifPresent(usable -> {
          setVariable(HISTORY_FILE, usable);
          setVariable(HISTORY_SIZE, HistoryFile.ENTRIES);
          setVariable(HISTORY_FILE_SIZE, HistoryFile.ENTRIES);
        });
  }

  /** Shows text on the last row, or frees the row if it is empty. */
  void showStatus(String text) {
    // The reader's own lock, so that this never falls in the middle of a redraw.
    lock.lock();
    try {
      if (text.equals(statusShown)) {
        return;
      }
      statusShown = text;
      AttributedString line = new AttributedString(text, AttributedStyle.INVERSE);
      Status status = Status.getStatus(terminal);
      // Even if it is empty, since freeing the row does not erase it.
      status.update(List.of(line));
      if (text.isEmpty()) {
        status.update(List.of());
      }
    } finally {
      lock.unlock();
    }
  }
}
