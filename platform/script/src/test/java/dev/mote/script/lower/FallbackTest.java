package dev.mote.script.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Stage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What does not compile runs interpreted after one warning; what is wrong gets its error. */
class FallbackTest {
  private static final String OUTER =
      "{ let count = 0; const seen = new Map(), list = [1, , 3], same = list, lazy = { get k() { return 2; } },"
          + " trap = new Proxy({}, { get: () => 3 }); function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          print(`at ${p.x}`)                   | 3 | it calls print
          console.log(p.x)                     | 3 | console.log
          p.a = ++count                        | 3 | it changes count and also reads it
          state.n = p.id                       | 3 | it assigns to state.n
          list.push(list.length)               | 3 | it changes list and also reads
          count++; p.a = count                 | 3 | it changes count and also reads it
          count++; count = Math.max(count, 3)  | 3 | in two different ways
          const l = list; l[0]++; p.a = same[0] | 3 | it changes l[…] and also reads same[…]
          const e = [1]; list.push(e); e[0]++  | 3 | already pushed
          p.a = seen.has(p.id)                 | 3 | it calls seen.has
          p.a = new Set([1]).size              | 3 | it uses new Set
          p.a = particle(1) === p              | 3 | compare ids
          p.a = lazy.k                         | 3 | it reads lazy.k
          p.a = trap.k                         | 3 | it uses trap.k
          p.a = fib(p.type)                    | 1 | it calls fib recursively
          p.a = particles().length             | 3 | it calls particles
          p.a = ('' + p.x).length              | 3 | it makes a string
          p.a = '2' * p.x                      | 3 | it uses a string as a number
          try { p.a = 1 } finally { p.b = 2 }  | 3 | it uses try
          { function f() { return 1 } } p.a = f() | 3 | outside the block
          let v = [0]; while (v[0] < p.x) v = [v[0] + 1]; p.a = v[0] | 3 | from one turn of a loop
          """)
  void warnsOnceWithLineAndCause(String statement, int line, String cause) {
    Twins twins = Twins.SHARED.fresh();
    assertThat(twins.attempt(OUTER + "each('it', p => {\n" + statement + "\n}); step(3) }"))
        .isEmpty();
    assertThat(twins.warnings()).singleElement().asString().contains("test.js:" + line, cause);
    assertThat(twins.runs("it")).isEqualTo(Stage.Runs.INTERPRETED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          each('it', p => { p.a = p.mas })                           | did you mean 'mass'
          each('it', p => { p.a = params.nothing })                  | nothing
          each('it', p => { p.a = nowhere })                         | nowhere
          each('it', p => { p.a = list[p.type] })                    | undefined
          each('it', p => { p.a = [1, 2][p.type] })                  | undefined
          each('it', p => { p.a = particle(p.id + 1).x })            | undefined
          each('it', p => { if (p.id === 7) throw new Error('no') }) | no
          each('it', p => { p.a = early; let early = 1 })            | early
          each('it', p => { const k = 1; k++ })                      | constant
          each('it', p => { particle(1).a = 1 })                     | read-only
          eachPair('it', { range: 2 }, (r, p, q) => { q.a = 1 })     | read-only
          force('it', p => { p.x = 1 }); move()                      | cannot write x
          cull('it', p => add({}))                                   | cannot add
          potential('it', { range: 2 }, (r, p) => { p.x; return r }); move() | cannot read x
          repel('it', { range: 2 }, r => { if (r < 0.1) return 1 }); move()  | a number
          repel('it', { range: 2 }, r => r < 1); move()              | a number
          """)
  void mistakeGetsTheInterpretersErrorAndNoWarning(String stage, String cause) {
    Twins twins = Twins.SHARED.fresh();
    assertThat(twins.attempt(OUTER + stage + "; step() }"))
        .get()
        .asString()
        .contains("test.js:2", cause);
    assertThat(twins.warnings()).isEmpty();
  }

  @Test
  void throwSparesTheOtherParticlesTheInterpreter() {
    Twins twins = Twins.SHARED.fresh();
    twins.attempt("each('it', p => { if (p.id === 7) throw new Error('no') }); step()");
    assertThat(twins.interpretedCalls()).isOne();
  }

  @Test
  void unusualIndexGivesJavaScriptsAnswer() {
    Twins twins = Twins.SHARED.fresh();
    String script = "each('it', p => { p.b++; p.a = list[p.id - 1] ?? -1 }); step() }";
    assertThat(twins.attempt(OUTER + script)).isEmpty();
    assertThat(twins.column("a")).startsWith(1, -1, 3, -1);
    assertThat(twins.column("b")).containsOnly(1);
    assertThat(twins.warnings()).singleElement().asString().contains("test.js:2", "list[…]");
  }

  @Test
  void scopeWithoutFixedNamesIsNotGuessed() {
    for (String wrap :
        new String[] {"with ({ k: 2 })", "eval('var k = 2');", "arguments[0] = 2;"}) {
      Twins twins = Twins.SHARED.fresh();
      twins.attempt("(function (k) { " + wrap + " each('it', p => { p.a = k }) })(1); step()");
      assertThat(twins.column("a")).containsOnly(2);
    }
  }
}
