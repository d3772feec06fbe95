package dev.mote.script.interop;

import dev.mote.api.MoteException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.SourceSection;
import org.jspecify.annotations.Nullable;

/** Describes the errors that stop a script before its first line runs. */
final class SyntaxErrors {
  private static final Pattern REDECLARED =
      Pattern.compile("SyntaxError: Variable \"(.+)\" has already been declared");

  static final String NO_MODULES =
      "scripts are not modules: include('file.js') runs another script, and shares its globals";

  private static final Pattern MODULE_SYNTAX =
      Pattern.compile("found (import|export)\\b|import\\.meta");

  /** The most characters shown on each side of the caret. */
  private static final int REACH = 80;

  private SyntaxErrors() {}

  /** The parser's first complaint, with the line and a caret under the fault. */
  static MoteException describe(String name, String code, PolyglotException error) {
    String complaint =
        String.valueOf(error.getMessage())
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst(Pattern.quote(name) + ":\\d+:\\d+ ", "")
            .replace("found eof", "found the end of the script");
    SourceSection section = error.getSourceLocation();
    if (section == null || !section.isAvailable()) {
      return new MoteException(complaint, name, error);
    }
    String line = code.lines().skip(section.getStartLine() - 1L).findFirst().orElse("");
    if (MODULE_SYNTAX.matcher(complaint).find()
        || (complaint.contains("await") && line.contains("await import("))) {
      complaint = "SyntaxError: import and export do not work, because " + NO_MODULES;
    }
    String shown = line.isBlank() ? "" : excerpt(line, section.getStartColumn() - 1);
    return new MoteException(complaint + shown, place(name, error), error);
  }

  private static String excerpt(String line, int column) {
    int at = Math.min(column, line.length());
    int from = Math.max(0, at - REACH);
    String shown = line.substring(from, Math.min(line.length(), at + REACH)).replace('\t', ' ');
    return "\n  " + shown + "\n  " + " ".repeat(at - from) + "^";
  }

  static String place(String name, PolyglotException error) {
    SourceSection section = error.getSourceLocation();
    return section == null || !section.isAvailable() ? name : name + ":" + section.getStartLine();
  }

  /** The global that a script declared a second time, if that is what went wrong. */
  static @Nullable String redeclared(PolyglotException error) {
    Matcher matcher = REDECLARED.matcher(String.valueOf(error.getMessage()));
    return matcher.matches() ? matcher.group(1) : null;
  }

  static MoteException redeclaration(String variable, @Nullable String place, Throwable cause) {
    String message =
        switch (variable) {
          case "state" ->
              "cannot declare 'state': it is mote's own; write state.name = value, or choose another name";
          case "params" ->
              "cannot declare 'params': it is mote's own; call param(name, value), or choose another name";
          default -> "SyntaxError: '" + variable + "' has already been declared";
        };
    return new MoteException(message, place, cause);
  }
}
