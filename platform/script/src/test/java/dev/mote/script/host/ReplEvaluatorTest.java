package dev.mote.script.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.MoteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplEvaluatorTest {
  private final ScriptFixture scene = new ScriptFixture();
  private final ReplEvaluator evaluator = new ReplEvaluator(scene.host);

  @AfterEach
  void close() {
    scene.close();
  }

  private String say(String entry) {
    return evaluator.evaluate(entry, false).orElse("nothing");
  }

  private void refuses(String entry, String error) {
    assertThatThrownBy(() -> say(entry))
        .isInstanceOfSatisfying(MoteException.class, e -> assertThat(e.describe()).contains(error));
  }

  @Test
  void namesMayBeDeclaredAgain() {
    say("const a = 1; function get() { return a }");
    assertThat(say("const /* b */ { a, z: [b] = [3] } = { a: 2 }, c = 4")).isEqualTo("nothing");
    assertThat(say("const [d] = [1]")).isEqualTo("nothing");
    assertThat(say("[get(), b, c]")).isEqualTo("[ 2, 3, 4 ]");
    refuses("\nconst a = missing", "repl:2");
    assertThat(say("let a, b\n;[a, b, 'const a']"))
        .isEqualTo("[ undefined, undefined, 'const a' ]");
    assertThat(say("class a { f() { return 1 } }\n[new (get())().f()]")).isEqualTo("[ 1 ]");
    assertThat(say("class a extends Array {} function c() {}")).isEqualTo("nothing");
    refuses("const state = 1", "mote's own");
    refuses("class params {}", "mote's own");
  }

  @Test
  void constantsCannotBeAssigned() {
    say("const k = 1");
    List.of("k = 2", "k++", "[k] = [2]", "({ k } = {})", "() => { k += 1 }")
        .forEach(entry -> refuses(entry, "constant 'k'"));
    say(
        "(k => k++)(1); for (let k = 0; k < 2; k++); { let k; k = 1 } (function (k = 1) { k = 2 })");
    assertThat(say("let k = 2; ++k")).isEqualTo("3");
  }

  @Test
  void stagesSeeTheNewValue() {
    say("world({ size: [9, 9] }); const p = add({ x: 1, y: 1 }); const g = 1");
    say("each('fast', p => { p.vx = g }); every('slow', 1, () => { state.g = g }); step()");
    assertThat(say("const g = 2; step(); [p.vx, state.g]")).isEqualTo("[ 2, 2 ]");
    assertThat(say("stages()"))
        .isEqualTo(evaluator.stagesTable())
        .containsPattern("fast +each +true +(vector|scalar)");
  }

  @Test
  void resultsAreReadable() {
    assertThat(say("{ a: 1, b: 'x' }")).isEqualTo("{ a: 1, b: 'x' }");
    assertThat(say("_.a")).isEqualTo("1");
    assertThat(say("null")).isEqualTo("null");
    assertThat(say("Array(500).fill(1)")).contains("400 more items");
    assertThat(evaluator.evaluate("[1]", true)).contains("[ \033[33m1\033[39m ]");
    say("world({ size: [9, 9] }); add(50, p => { p.x = 2 })");
    assertThat(say("particles()")).contains("x: 2", "40 more items");
  }

  @Test
  void membersRunNoGetter() {
    say(
        "world({ size: [9, 9] }); const o = { in: { x: 1 }, get g() { state.ran = 1 } }, p = add({})");
    assertThat(evaluator.members("")).contains("o", "world", "Math", "state", "params");
    assertThat(evaluator.members("o.in")).containsExactly("x");
    assertThat(evaluator.members("p")).contains("vx", "remove");
    assertThat(evaluator.members("world")).contains("dt");
    List.of("o.g", "no.such", "step()", "state")
        .forEach(path -> assertThat(evaluator.members(path)).isEmpty());
  }

  @Test
  void knowsWhenMoreIsNeeded() {
    assertThat(
            List.of(
                "f(",
                "[1,",
                "`a",
                "`a${",
                "`a${f(",
                "/* a",
                "1 +",
                "p =>",
                "(a, b) =>",
                "if (x)",
                "a.",
                "{ a: 1, b: 2,",
                "const a =",
                "try {}",
                "each('a', p => {",
                "f(`a",
                "class A {"))
        .allMatch(ReplEvaluator::isIncomplete);
    assertThat(
            List.of(
                "",
                "1",
                "'a",
                "f())",
                "1 2",
                "// (",
                "/[(]/",
                "'`'",
                "{ a: 1, b: 2 }",
                "a b (",
                "f(]",
                "{ a: 1 })"))
        .noneMatch(ReplEvaluator::isIncomplete);
  }

  @Test
  void aSavedSessionRunsTheSame() {
    List<String> entries =
        List.of(
            "const once = 1",
            "const a = 1 // one",
            "[a].map(x => print(x))",
            "let a = 2",
            "function f() { return 1 }",
            "print(f())",
            "function f() { return a }",
            "{ x: 5, y: 6 }",
            "print(_.x, f())",
            "async function f() {}",
            "class A {}",
            "class A {}",
            "const o = {}",
            "(print)('//')",
            "const random = 3");
    entries.forEach(this::say);
    String script = ReplEvaluator.asScript(entries);
    assertThat(script).startsWith("const once = 1;\nvar a = 1; // one\n");
    try (ScriptFixture fresh = new ScriptFixture()) {
      assertThat(fresh.run(script)).isEqualTo(scene.printed()).isEqualTo("1\n1\n5 2\n//");
    }
  }

  @Test
  void aFileIsAppliedAgainToItsParticles(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("a.js");
    String head =
        """
        world({ size: [9, 9], dt: 0.5 }); param('kept', 1); state.n = 0;
        const leader = add({ x: 1 });
        add(3, p => { p.x = 2 }); leader.y = 1; step();
        """;
    Files.writeString(
        file, head + "const g = 1; each('a', p => {}); each('b', p => {}); each('c', p => {})");
    evaluator.load(file);
    evaluator.reapply(file);
    say("each('mine', p => {}); leader.y = 5; state.n = 7; params.kept = 2; world.dt = 0.25");
    Files.writeString(
        file,
        "const hero = add({ x: 3 });\n"
            + head
            + """
            const g = 2; state.m = 1; field('heat', 4);
            each('new', p => {}); each('c', p => { p.vx = g }); each('a', p => {})\
            """);
    evaluator.reapply(file);
    String summary =
        "[stages().map(s => s.name), world.count, world.step, world.dt, leader.y, hero.heat, g, params.kept, state.n, state.m].join(' ')";
    assertThat(say(summary)).isEqualTo("'new,c,a,mine 5 1 0.25 5 4 2 2 7 1'");

    Files.writeString(
        file,
        """
        world({ size: [9, 9], dt: 2 }); const g = 3; state.n = 0;
        const extra = add({});
        each('a', p => {}); each('z', p => {}); each('c', p => {}); stage('mine').remove(); oops\
        """);
    assertThatThrownBy(() -> evaluator.reapply(file)).hasMessageContaining("oops");
    assertThat(say(summary)).isEqualTo("'new,c,a,mine 5 1 0.25 5 4 2 2 7 1'");
    assertThat(say("step(); leader.vx")).isEqualTo("2");

    Files.writeString(file, "world({ size: [9, 9], dt: 2 }); param('kept', 3)");
    evaluator.reapply(file);
    assertThat(say("[world.dt, params.kept, stages().length]")).isEqualTo("[ 2, 3, 1 ]");
  }
}
