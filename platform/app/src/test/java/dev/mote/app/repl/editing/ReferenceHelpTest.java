package dev.mote.app.repl.editing;

import static java.io.OutputStream.nullOutputStream;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.mote.api.Engine;
import dev.mote.core.Mote;
import dev.mote.script.host.ScriptHost;
import java.io.PrintStream;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ReferenceHelpTest {
  private final ReferenceHelp reference = ReferenceHelp.load();

  @Test
  void everyGlobalHasASignatureAndAnExample() {
    try (Engine engine = Mote.engine();
        ScriptHost host = new ScriptHost(engine, new PrintStream(nullOutputStream()))) {
      for (String name : host.globals().keySet()) {
        String entry = reference.entry(name).orElse("no entry for " + name);
        assertTrue(entry.matches("(?s)" + name + "[(.].*\nExample:\n  .*" + name + ".*"), entry);
        assertTrue(reference.overview().matches("(?s).* " + name + "\\b.*"), name);
        String prose = entry.substring(0, entry.indexOf("Example:"));
        assertTrue(prose.lines().allMatch(line -> line.length() < 80), prose);
      }
    }
  }

  @Test
  void markupIsGone() {
    String world = reference.entry("world").orElseThrow();
    assertTrue(world.matches("(?s)[^`|]*\n  dt +the time step \\(default: 0.01\\)\n[^`|]*"), world);
    assertEquals(Optional.empty(), reference.entry("nothing"));
  }
}
