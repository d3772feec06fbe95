package dev.mote.script;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The JavaScript side of an interactive session. */
public final class Dialogue {
  private final ScriptHost host;

  public Dialogue(ScriptHost host) {
    this.host = host;
  }

  public Optional<String> evaluate(String entry, boolean colour) {
    host.evaluate("repl", entry);
    return Optional.empty();
  }

  public void load(Path file) {
    host.evaluate(file);
  }

  public void reapply(Path file) {
    host.evaluate(file);
  }

  public List<String> members(String path) {
    return path.isEmpty() ? List.copyOf(host.globals().keySet()) : List.of();
  }

  public static boolean isIncomplete(String text) {
    return false;
  }

  public String stagesTable() {
    return evaluate("stages()", false).orElse("");
  }

  public static String asScript(List<String> entries) {
    return String.join("\n", entries) + "\n";
  }
}
