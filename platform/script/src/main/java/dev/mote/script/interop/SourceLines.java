package dev.mote.script.interop;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Finds lines in the user's scripts, passing over mote's own JavaScript and eval's. */
public final class SourceLines {
  /** A line of a script, counted from 1. */
  record Line(String script, int number) {
    String place() {
      return script + ":" + number;
    }
  }

  private final Prelude prelude;
  private final Set<String> scripts = new HashSet<>();
  private final Set<String> pluginScripts = new HashSet<>();

  public SourceLines(Prelude prelude) {
    this.prelude = prelude;
  }

  void addScript(String name) {
    scripts.add(name);
  }

  void notePluginScript(String name) {
    pluginScripts.add(name);
  }

  /** Whether a source is a script, and not a plugin's. */
  public boolean isOwnScript(String name) {
    return scripts.contains(name) && !pluginScripts.contains(name);
  }

  /** The user's own line that is running now, or null if the function is the user's own too. */
  public @Nullable String useOf(Value function) {
    SourceSection section = function.getSourceLocation();
    return section != null && isOwnScript(section.getSource().getName())
        ? null
        : text(caller(this::isOwnScript));
  }

  /** The line that is running now. */
  @Nullable Line caller() {
    return caller(_ -> true);
  }

  private @Nullable Line caller(Predicate<String> wanted) {
    try {
      prelude.call("raise", "");
      return null;
    } catch (PolyglotException raised) {
      return origin(raised, wanted);
    }
  }

  /** The innermost line of the user's that led to an exception. */
  @Nullable Line origin(PolyglotException thrown) {
    return origin(thrown, _ -> true);
  }

  private @Nullable Line origin(PolyglotException thrown, Predicate<String> wanted) {
    for (PolyglotException.StackFrame frame : thrown.getPolyglotStackTrace()) {
      Line line = frame.isGuestFrame() ? line(frame.getSourceLocation()) : null;
      if (line != null && wanted.test(line.script())) {
        return line;
      }
    }
    return line(thrown.getSourceLocation());
  }

  private @Nullable Line line(@Nullable SourceSection section) {
    return section != null
            && section.isAvailable()
            && scripts.contains(section.getSource().getName())
        ? new Line(section.getSource().getName(), section.getStartLine())
        : null;
  }

  /** The {@code file:line} at which a function begins. */
  public static @Nullable String start(Value function) {
    SourceSection section = function.getSourceLocation();
    return section == null || !section.isAvailable()
        ? null
        : new Line(section.getSource().getName(), section.getStartLine()).place();
  }

  static @Nullable String text(@Nullable Line line) {
    return line == null ? null : line.place();
  }
}
