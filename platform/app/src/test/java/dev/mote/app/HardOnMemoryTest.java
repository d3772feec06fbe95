package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scripts that want too much, in real processes with a small heap. */
@Tag("hard-use")
class HardOnMemoryTest {
  private static final String SMALL_HEAP = "MOTE_JAVA_OPTS=-Xmx64m\n";
  private static final String WORLD = "void world({ size: [99, 99], steps: 1e9 }); void add(1)\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          spawn('flood', { perStep: 2e4 }, p => { p.x = random() }) | scene.js:2: stage 'flood' failed at step .*: out of memory; MOTE_JAVA_OPTS.*
          add(1e12)                                                 | scene.js:2: too many particles: .*
          const f = n => f(n + 1) + 1; f(0)                         | scene.js:2: the call stack is full: .*
          let a; for (;;) a = { a }                                 | .*out of memory; MOTE_JAVA_OPTS.*
          let a; every('hoard', 1, () => { for (;;) a = { a } })    | (scene.js:2: stage 'hoard' failed at step 1: )?out of memory; MOTE_JAVA_OPTS.*
          """)
  void aRunEndsWithOneLine(String script, String error) throws Exception {
    Shell shell = new Shell(folder);
    shell.write("scene.js", WORLD + script);
    Shell.Result result = shell.run(SMALL_HEAP + "mote run scene.js");
    assertThat(result.err()).matches("error: " + error + "\n");
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void thePromptSurvivesThemAll() throws Exception {
    Shell shell = new Shell(folder);
    shell.write(
        "typed",
        WORLD
            + """
            add(1e12)
            add(1e8)
            const f = n => f(n + 1) + 1; f(0)
            let a; for (;;) a = { a }
            for (;;) a = { a }
            a = null
            world.count
            void each('split', p => { add({ x: p.x }) })
            :step 99
            world.count === 2 ** world.step
            :reset
            6 * 7
            """);
    Shell.Result result = shell.run(SMALL_HEAP + "mote <typed");
    assertThat(result.err().lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("too many particles"),
            line -> assertThat(line).contains("out of memory while adding 100000000 particles"),
            line -> assertThat(line).contains("the call stack is full"),
            line -> assertThat(line).contains("out of memory"),
            line -> assertThat(line).contains("out of memory"),
            line -> assertThat(line).contains("stage 'split' failed", "out of memory"));
    assertThat(result.out()).isEqualTo("null\n1\ntrue\n42\n");
  }
}
