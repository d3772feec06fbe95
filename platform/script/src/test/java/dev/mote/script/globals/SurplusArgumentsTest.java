package dev.mote.script.globals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Engine;
import dev.mote.script.host.ScriptFixture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SurplusArgumentsTest {
  private static final String START =
      "world({ size: [9, 9] }); globalThis.p = add({ x: 1 }); each('idle', () => {});";

  @AutoClose private static final ScriptFixture COMPILED = new ScriptFixture();

  @AutoClose
  private static final ScriptFixture INTERPRETED = new ScriptFixture(Engine.Mode.INTERPRET);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "column('x', 1, 2)",
        "column('x', 'y')",
        "particle(1, 0)",
        "stage('idle', 'move')",
        "random(6)",
        "gaussian(0, 1)",
        "add({ x: 1 }, { x: 2 })",
        "add(2, () => {}, 3)",
        "outside(p, p)",
        "unwrapped(p, 0)",
        "p.remove(p)",
        "stage('idle').remove(1)",
        "[1].map(id => particle(id, 2))",
        "each('a', p => { p.x = random(1, 6) }); step()",
        "each('a', p => { p.x = distance(p, p, p) }); step()",
        "each('a', p => { p.remove(p.x > 5) }); step()"
      })
  void thoseThatTheScriptWritesAreRefused(String code) {
    assertThat(COMPILED.error(START + code)).contains("test.js:1", "too many arguments");
    assertThat(INTERPRETED.error(START + code)).contains("too many arguments");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[1].map(particle)[0].x === 1",
        "Array.from([1], particle)[0].x === 1",
        "[1].map((...all) => particle(...all))[0].x === 1",
        "[1].values().map(particle).next().value.x === 1",
        "['x'].map(column)[0][0] === 1",
        "['idle'].map(stage)[0].name === 'idle'",
        "Array.from({ length: 3 }, random).every(u => u < 1)",
        "new Float64Array(3).map(gaussian).every(u => u !== 0)",
        "Object.groupBy([p], outside).false.length === 1",
        "particle(1, undefined).x === 1",
        "Math.random(5) < 1",
        "(each('a', p => { p.x = 2 + Math.random(1, 6) }), step(), p.x >= 2 && p.x < 3)",
        "([{ x: 2 }, { x: 3 }].forEach(add), world.count === 3)",
        "(new Set([{ x: 2 }]).forEach(add), world.count === 2)",
        "([p].forEach(p.remove), world.count === 0)",
        "(add(2, random), world.count === 3)",
        "(cull('gone', outside), each('draw', random), step(), world.count === 1)",
        "(each('a', p => { p.x = [1, 2].map(random).length }), step(), p.x === 2)"
      })
  void thoseThatACallbackGetsAreIgnored(String test) {
    COMPILED.check(START, test, "true");
    INTERPRETED.check(START, test, "true");
    assertThat(COMPILED.warnings).isEmpty();
  }
}
