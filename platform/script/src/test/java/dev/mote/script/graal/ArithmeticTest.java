package dev.mote.script.graal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.mote.api.Engine;
import dev.mote.script.host.ReplEvaluator;
import dev.mote.script.host.ScriptFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Scripts get JavaScript's answers, which GraalJS gives only with {@link ArrayLiteralFix}. */
class ArithmeticTest {
  private static final int ROUNDS = Integer.getInteger("mote.arithmetic", 12);
  private static final String POINTS = "[1, 2, 3].map(i => [6 * i / 4, 7 % i, 0.5]).join(' ')";
  private static final String EXPECTED = "1.5,0,0.5 3,1,0.5 4.5,1,0.5";

  @TempDir private Path folder;

  @Test
  void generatedArithmeticAgreesWithNode() throws IOException, InterruptedException {
    RandomArithmetic random = new RandomArithmetic(1);
    List<String> cases = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      RandomArithmetic.POSITIONS.forEach(position -> cases.add(random.calls(position)));
    }
    String script =
        RandomArithmetic.HARNESS + "console.log([" + String.join(",\n", cases) + "].join('\\n'))";
    List<String> expected = node(script);
    assertThat(expected).hasSameSizeAs(cases);

    try (ScriptFixture scene = new ScriptFixture()) {
      List<String> actual = scene.run(script).lines().toList();
      for (int i = 0; i < cases.size(); i++) {
        assertThat(actual.get(i)).as("%s", cases.get(i)).isEqualTo(expected.get(i));
      }
    }
  }

  @Test
  void eachOperatorKeepsItsOperandsBesideAFraction() {
    try (ScriptFixture scene = new ScriptFixture()) {
      Map.of(
              "2 * i + i", "6,9",
              "12 - i", "10,9",
              "12 * i", "24,36",
              "12 / i", "6,4",
              "14 % i", "0,2",
              "k = 5", "5,5")
          .forEach((element, expected) ->
              scene.check("var k", "[2, 3].map(i => [" + element + ", 0.5][0]).join()", expected));
    }
  }

  @Test
  void everyWayOfGivingCodeIsCovered() throws IOException {
    Files.writeString(folder.resolve("part.js"), "print(" + POINTS + ")");
    Path main = Files.writeString(folder.resolve("main.js"), "include('part.js')");
    try (ScriptFixture scene = new ScriptFixture()) {
      scene.host.evaluate(main);
      assertThat(scene.printed()).as("include").isEqualTo(EXPECTED);
      assertThat(new ReplEvaluator(scene.host).evaluate(POINTS, false).orElseThrow())
          .contains(EXPECTED);
      scene.check("const code = `" + POINTS + "`", "eval(code)", EXPECTED);
      scene.check("", "(0, eval)(code)", EXPECTED);
      scene.check("", "new Function('return ' + code)()", EXPECTED);

      String plugin = "behaviour({ apply() { print(" + POINTS + ") } })";
      scene
          .engine
          .extensions()
          .install("kit", List.of(scene.host.behaviour("it", "it.js", plugin)));
      assertThat(scene.run("world({ size: [9, 9] }); use('it')")).isEqualTo(EXPECTED);
    }
  }

  @ParameterizedTest
  @EnumSource
  void stagesGetTheSameAnswers(Engine.Mode mode) {
    try (ScriptFixture scene = new ScriptFixture(mode)) {
      scene.check(
          """
          world({ size: [9, 9] }); add(3, p => {});
          const table = [1, 2, 3].map(i => [6 * i / 2, 0.5]), k = 3;
          each('it', p => { p.vx = table[p.id - 1][0]; p.vy = [2 * k, 0.5][0] });
          step()\
          """,
          "column('vx').join(), column('vy').join()",
          "3,6,9 6,6,6");
      assertThat(scene.warnings).isEmpty();
    }
  }

  @Test
  void sourceTextAndPlacesOfErrorsStay() {
    try (ScriptFixture scene = new ScriptFixture()) {
      scene.check("const f = i => [10 * i, 0.5]", "String(f)", "i => [10 * i, 0.5]");
      assertThat(scene.error("[0.5,\n 2 * f(1),\n 3 * f.none.deep]")).startsWith("test.js:3");
    }
  }

  private List<String> node(String script) throws IOException, InterruptedException {
    Path file = Files.writeString(folder.resolve("arithmetic.cjs"), script);
    Process node;
    try {
      node = new ProcessBuilder("node", file.toString()).redirectErrorStream(true).start();
    } catch (IOException e) {
      String reason = "the comparison of arithmetic needs node on PATH";
      if ("true".equals(System.getenv("CI"))) {
        throw new AssertionError(reason, e);
      }
      System.err.println("skipped: " + reason);
      return abort(reason);
    }
    List<String> lines = node.inputReader().lines().toList();
    assertThat(node.waitFor()).as("%s", lines).isZero();
    return lines;
  }
}
