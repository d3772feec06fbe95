package dev.mote.script.lower;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Callbacks that count, log or take turns leave outer values as the interpreter does. */
class OuterChangesTest {
  private static final String OUTER =
      """
      let n = 0, top = -1, flag = false, best = null; globalThis.tally = 0;
      state = { kills: [0, 0, 0], sum: 0.5, byKey: { 0: 0, 1: 0, 2: 0 } };
      const log = [], rows = [[0], [0, 0], [0, 0, 0]], kinds = [{ n: 0 }, { n: 1 }, { n: 2 }];
      const bytes = new Int8Array(3), floats = new Float32Array(3), cells = new Array(6), free = [4, 2, 5];
      const twice = Array(2).fill([0, 0]), alias = state.kills;
      const all = () => JSON.stringify([n, top, flag, best, tally, state, log, rows, kinds, bytes, floats, cells, free, twice]);
      """;

  /** The outer values are compared by way of the error that reports them. */
  private static void check(String stage) {
    Twins twins = Twins.SHARED.fresh();
    twins.runWithoutInterpreter("{" + OUTER + stage + "; step(3); globalThis.report = all }");
    assertThat(twins.attempt("throw new Error(report())")).get().asString().contains("kills");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p => n++",
        "p => { if (p.x > 2) --tally; else n -= p.y }",
        "p => { state.kills[p.type]++; alias[0] += 2; state.sum += p.x }",
        "p => { top = Math.max(p.x, top, p.y); n = Math.min(n, p.vx) }",
        "p => { state.kills[p.type] = Math.max(state.kills[p.type], p.x) }",
        "p => { rows[p.type][p.id % (p.type + 1)] += p.x; kinds[p.type].n++; state.byKey[p.type]++ }",
        "p => { bytes[p.type] += 100; floats[p.type] += p.x; twice[p.id % 2][0]++ }",
        "p => { for (let i = 0; i < p.id; i++) n += i }",
        "p => { state.kills[0]++; p.a = state.kills[1] + free[p.type] }",
        "p => log.push(p.x, p.x > 1)",
        "p => { if (p.type) log.push({ id: p.id, time: world.time, why: p.x > 2 ? 'far' : null }); else log.push([p.x, p.y]) }",
        "p => { const e = { ...p }; if (p.x > 2) log.push(e); else rows[p.type].push(e) }",
        "p => { for (let i = 0; i < p.type; i++) log.push([p.id, i]); if (p.id % 4 === 0) p.remove() }"
      })
  void countsAndLogs(String callback) {
    check("each('it', " + callback + ")");
    check("each('it', { order: 'random' }, " + callback + ")");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "eachPair('it', { range: 2 }, (r, p, q) => { n++; log.push([p.id, q.id]) })",
        "cull('it', p => { if (p.x > 4) log.push(p.id); return p.x > 4 })",
        "force('it', p => { n++ }); move()",
        "link('l', particle(1), particle(2)); eachPair('it', { links: 'l' }, (r, p) => { n += p.id })",
        "eachCell('it', grid('g', { cell: 1 }), (v, x, y) => { n += x; if (x < 1) log.push([v, y]); return v + 1 })",
        "each('count', p => { n++ }); each('read', p => { p.a += n })",
        "force('read', p => { p.fx += n / 64 }); each('count', p => { n++ }); move()"
      })
  void countsInAnyStage(String stage) {
    check(stage);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p.a = n++; p.b = globalThis.tally; tally = p.id",
        "if (best === null || p.x > best) best = p.x; flag = !flag; p.a = flag",
        "const c = Math.floor(p.x); if (!cells[c]) { cells[c] = true; p.a++ } else cells[c] = undefined",
        "p.a = alias[p.type]; state.kills[p.type] += p.id; p.b = alias[0]",
        "twice[0][p.id % 2]++; p.a = twice[1][0]",
        "bytes[p.type] += 77.5; floats[p.type] += 0.1; p.a = bytes[0] + floats[1]",
        "const k = Math.floor(random() * free.length); p.a = free[k]; free[k] = p.id",
        "if (p.type) p.a = free.pop() ?? -1; else free.push(p.id); for (const f of free) p.b += f",
        "rows[p.type].push(p.id); p.a = rows[2].length; p.b = rows[1].indexOf(4); log[2 * p.id] = 1",
        "log.push({ at: log.length }); while (n < p.id) n += 2",
        "p.a = world.count; if (p.type) p.remove(); else if (world.count < 9) add({ x: 1 }); p.b = world.count"
      })
  void eachTurnSeesTheEarlierOnes(String body) {
    check("each('it', { order: 'random' }, p => { " + body + " })");
  }

  @Test
  void sumIsRoundedOnce() {
    Twins twins = Twins.SHARED.fresh();
    String script =
        "{ let sum = 1e16; each('it', p => { sum += 1 }); step(); if (sum !== 1e16 + 12 && stages()[0].runs !== 'interpreted') throw sum }";
    twins.runCompiled(script);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{ order: 'id' },"})
  void failedStepIsUndone(String options) {
    Twins.SHARED
        .fresh()
        .runWithoutInterpreter(
            "{"
                + OUTER
                + """
                const count = p => { n++; tally += p.x; state.kills[p.type]++; log.push([p.id]); bytes[0]++ };
                each('before', OPTIONS count);
                every('fail', 1, () => { state.sum++; });
                each('after', OPTIONS count);
                step();
                const before = all();
                every('fail again', 1, () => { throw new Error('no') });
                try { step() } catch {}
                if (all() !== before && stages()[0].runs !== 'interpreted') throw new Error(all());
                }\
                """
                    .replace("OPTIONS", options));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n++; state.kills[p.type + 1]++",
        "log.push(p.id); state.missing++",
        "n++; frozen.k++",
        "n++; frozen.list[0]++",
        "n++; bytes[p.type + 1] += 0.5",
        "n++; state.byKey[p.id]++",
        "n++; text.s += p.id",
        "if (p.id === 3) { p.a = log[p.id] ?? 0; n++ }",
        "n++; if (p.id === 7) throw new Error(all())"
      })
  void unusualTargetGetsJavaScriptsAnswer(String body) {
    for (String options : new String[] {"", "{ order: 'id' },"}) {
      Twins twins = Twins.SHARED.fresh();
      String more =
          "const frozen = Object.freeze({ k: 1, list: Object.freeze([1]) }), text = { s: '' };";
      assertThat(
              twins.attempt(
                  "{"
                      + OUTER
                      + more
                      + "each('it', "
                      + options
                      + " p => { "
                      + body
                      + " }); step(2); throw new Error(all() + frozen.k + frozen.list + text.s) }"))
          .get()
          .asString()
          .contains("kills");
    }
  }

  @Test
  void constantIsNotChanged() {
    for (String declared : new String[] {"{ const k = 1; BODY }", "const fixedCount = 1; BODY"}) {
      String name = declared.startsWith("{") ? "k" : "fixedCount";
      assertThat(
              Twins.SHARED
                  .fresh()
                  .attempt(declared.replace("BODY", "each('it', p => { " + name + "++ }); step()")))
          .get()
          .asString()
          .contains("constant");
    }
  }

  @Test
  void targetThatBecomesWhatIsReadFallsBack() {
    Twins twins = Twins.SHARED.fresh();
    twins.runCompiled(
        "let sums = [0], terms = [1]; each('it', p => { sums[0]++; p.a = terms[0] }); step()");
    twins.attempt("terms = sums; step()");
    assertThat(twins.column("a")).startsWith(12, 13, 14);
    assertThat(twins.warnings()).singleElement().asString().contains("also reads terms");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if (on) print(p.x)",
        "on && console.log(`at ${p.x}`)",
        "if (p.id === 1 && options.level) print(p.x)",
        "trace(p)",
        "if (on) for (let i = 0; i < p.id; i++) print(i)"
      })
  void codeBehindAFlagThatIsOffCompiles(String statement) {
    Twins twins = Twins.SHARED.fresh();
    twins.runCompiled(
        "{ let on = false; const options = { level: 0 }; function trace(p) { if (!on) return; print(p.x) }"
            + " globalThis.turn = to => { on = to; options.level = +to; step() };"
            + " each('it', p => { p.a++; "
            + statement
            + " }); step() }");
    twins.attempt("turn(true)");
    assertThat(twins.interpretedCalls()).isEqualTo(11);
    twins.attempt("turn(false)");
    assertThat(twins.interpretedCalls()).isEqualTo(11);
    assertThat(twins.column("a")).containsOnly(3);
  }
}
