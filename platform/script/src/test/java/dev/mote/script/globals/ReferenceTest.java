package dev.mote.script.globals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.script.host.ScriptFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Holds docs/reference.md to the real globals. */
class ReferenceTest {
  /** A heading, a signature, a description and an example. */
  private static final Pattern ENTRY =
      Pattern.compile("### (\\w+)\\R\\R(`[^\\n]+`)\\R\\R(.+?)```js\\R(.+?)```", Pattern.DOTALL);

  /** The options that the introduction to stages describes. */
  private static final List<String> COMMON = List.of("before", "after", "of", "with", "draws");

  @AutoClose private final ScriptFixture scene = new ScriptFixture();

  private static List<MatchResult> entries() throws IOException {
    return ENTRY.matcher(Files.readString(Path.of("../../docs/reference.md"))).results().toList();
  }

  @Test
  void everyGlobalAndOptionIsDescribed() throws IOException {
    Map<String, List<String>> globals = scene.host.globals();
    assertThat(entries())
        .extracting(entry -> entry.group(1))
        .containsExactlyInAnyOrderElementsOf(globals.keySet());
    for (MatchResult entry : entries()) {
      assertThat(globals.get(entry.group(1)))
          .filteredOn(key -> !COMMON.contains(key))
          .allSatisfy(key -> assertThat(entry.group(2)).contains(key));
    }
  }

  @Test
  void everyExampleRunsWithNoWarning() throws IOException {
    for (MatchResult entry : entries()) {
      assertThat(entry.group(4)).contains(entry.group(1));
      scene.host.evaluate(entry.group(1), "{" + entry.group(4) + "}");
      assertThat(scene.warnings).as(entry.group(1)).isEmpty();
    }
  }
}
