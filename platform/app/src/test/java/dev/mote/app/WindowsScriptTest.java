package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.script.host.ReplEvaluator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts with a byte-order mark and CRLF keep their line numbers. */
class WindowsScriptTest {
  private static final String START =
      """
      const size = [9, 9]; // a comment
      world({ size, steps: 1 }); add(1); const text = `a
      b`;
      """;

  @TempDir Path folder;

  private static String fromWindows(String text) {
    return "\uFEFF" + text.replace("\n", "\r\n");
  }

  private String errors(String end) throws IOException {
    return RunFolder.of(folder, fromWindows(START + end)).run("--threads 1").err();
  }

  @Test
  void inARun() throws IOException {
    assertThat(errors("let 1;\n")).contains("scene.js:4").doesNotContain("\r");
    assertThat(errors("\nadd(-1);\n")).contains("scene.js:5: ");
    assertThat(errors("each('bad', p => {\n  print(text);\n  null.x;\n});\n"))
        .containsPattern("warning: .*scene.js:5: ")
        .containsPattern("error: .*scene.js:6: ");
    Files.writeString(folder.resolve("part.js"), fromWindows("\nnull.x;\n"));
    assertThat(errors("include('part.js');\n")).contains("part.js:2: ");
  }

  @Test
  void inALiveSessionWhereCallbacksStillCompile() throws IOException {
    String script = fromWindows(START + "each('push', p => {\n  p.vx += size[0];\n});\n");
    Path file = Files.writeString(folder.resolve("a.js"), script);
    try (Session session = new Session()) {
      ReplEvaluator evaluator = new ReplEvaluator(session.host);
      evaluator.load(file);
      evaluator.reapply(file);
      session.host.step(1);
      assertThat(session.number("particle(1).vx")).isEqualTo(9);
      assertThat(session.warnings).isEmpty();
      Files.writeString(file, script + "null.x;\r\n");
      assertThatThrownBy(() -> evaluator.reapply(file))
          .hasFieldOrPropertyWithValue("place", file + ":7");
    }
  }
}
