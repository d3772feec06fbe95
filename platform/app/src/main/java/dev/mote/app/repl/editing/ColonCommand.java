package dev.mote.app.repl.editing;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An entry that starts with a colon. The name has no colon, and ends at {@code nameEnd}. */
record ColonCommand(String name, int nameEnd, String argument) {
  private static final Pattern FORM = Pattern.compile("\\s*:(\\S*)\\s*(.*)", Pattern.DOTALL);

  static Optional<ColonCommand> in(String entry) {
    Matcher form = FORM.matcher(entry);
    return form.matches()
        ? Optional.of(new ColonCommand(form.group(1), form.end(1), form.group(2)))
        : Optional.empty();
  }
}
