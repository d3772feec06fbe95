package dev.mote.script.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Stage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A kernel sees outer values as they are now, and is built again only if it must be. */
class OuterValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          let k = 1                  | k                    | k = 2.5                        | 2.5 | 1
          globalThis.wind = 1        | wind                 | wind = 4                       | 4   | 1
          let on = false             | on ? 3 : 1           | on = true                      | 3   | 1
          param('pull', 1)           | params.pull          | params.pull = 6                | 6   | 1
          state.g = { k: 1 }         | state.g.k            | state.g = { other: 0, k: 7 }   | 7   | 1
          ;                          | world.size[1]        | world.size = [6, 8]            | 8   | 1
          const m = [[1], [2]]       | m[p.id % 2].length   | m[0] = [1, 2]; m[1].push(0)    | 2   | 1
          const ws = [{ k: 1 }]      | ws.reduce((s, w) => s + w.k, 0) | ws.push({ k: 4 })   | 5   | 1
          let t = new Float32Array(3) | t[p.type]           | t = [8, 8, 8]                  | 8   | 1
          let h = particle(1)        | h.id                 | h = particle(5)                | 5   | 1
          const h = particle(1)      | h.alive ? 1 : 9      | h.remove()                     | 9   | 1
          const ws = []              | ws.reduce((s, w) => s + w.k, 0) | ws.push({ k: 4 })   | 4   | 2
          let f = v => v             | f(2)                 | f = v => v * v                 | 4   | 2
          let f = Math.floor         | f(2.5)               | f = Math.ceil                  | 3   | 2
          let mode = 'x'             | mode === 'y' ? 2 : 1 | mode = 'y'                     | 2   | 2
          let k                      | k ?? 1               | k = 5                          | 5   | 2
          const o = Object.create({ k: 1 }) | o.k           | o.k = 3                        | 3   | 2
          const v = [1, 2]           | Math.max(...v)       | v.push(6)                      | 6   | 2
          """)
  void changeShowsInTheNextStep(
      String setUp, String value, String change, double expected, int most) {
    Twins twins = Twins.SHARED.fresh();
    twins.runCompiled(
        "{ %s; each('it', p => { p.a = %s }); step(); %s; step(2) }"
            .formatted(setUp, value, change));
    assertThat(twins.column("a")).containsOnly(expected);
    assertThat(twins.builds()).isLessThanOrEqualTo(most);
  }

  @Test
  void globalsAndFieldsMayComeAfterTheStage() {
    Twins twins = Twins.SHARED.fresh();
    twins.runWithoutInterpreter(
        "each('it', p => { p.late = lateGlobal + lateConstant }); stages()[0].runs");
    twins.runCompiled("var lateGlobal = 1; const lateConstant = 2; field('late'); step()");
    assertThat(twins.column("late")).containsOnly(3);
  }

  @Test
  void stageCompilesOnceTheCauseHasGone() {
    Twins twins = Twins.SHARED.fresh();
    twins.attempt("globalThis.hook = print; each('it', p => { hook(p) }); step()");
    assertThat(twins.runs("it")).isEqualTo(Stage.Runs.INTERPRETED);
    int calls = twins.interpretedCalls();
    twins.attempt("hook = p => { p.a = 4 }; step()");
    assertThat(twins.interpretedCalls()).isEqualTo(calls);
    assertThat(twins.column("a")).containsOnly(4);
  }

  @Test
  void propertyThatBecomesAGetterIsCalled() {
    Twins twins = Twins.SHARED.fresh();
    twins.attempt(
        """
        { const o = { k: 1 }; let n = 0; each('it', p => { p.a = o.k }); step();
          Object.defineProperty(o, 'k', { get: () => ++n }); step() }
        """);
    assertThat(twins.column("a")).startsWith(1, 2, 3);
  }
}
