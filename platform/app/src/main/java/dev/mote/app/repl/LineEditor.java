package dev.mote.app.repl;

import dev.mote.api.plugin.Option;
import dev.mote.app.repl.editing.ScriptHighlighter;
import dev.mote.app.repl.editing.ScriptParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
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
  private static final int HISTORY_ENTRIES = 5000;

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

  /** Keeps entries for later sessions, in a file that only the user may read. */
  void keepHistory(Path file, Consumer<String> warnings) {
    try {
      Path folder = file.toAbsolutePath().getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND).close();
      PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
      if (view != null && Files.isRegularFile(file)) {
        view.setPermissions(PosixFilePermissions.fromString("rw-------"));
      }
      setVariable(HISTORY_FILE, file);
      setVariable(HISTORY_SIZE, HISTORY_ENTRIES);
      setVariable(HISTORY_FILE_SIZE, HISTORY_ENTRIES);
    } catch (IOException _) {
      warnings.accept(
          "history will not be kept, since " + file + " cannot be written; MOTE_HOME moves it");
    }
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
