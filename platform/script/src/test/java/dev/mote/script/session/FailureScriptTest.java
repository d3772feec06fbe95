package dev.mote.script.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Engine.Mode;
import dev.mote.api.Interruption;
import dev.mote.script.host.ScriptFixture;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureScriptTest {
  @AutoClose private final ScriptFixture scene = new ScriptFixture();

  @Test
  void aThrowingCallbackIsNamedAndItsStepUndone() {
    scene.run(
        """
        world({ size: [10, 10] }); param('calls', 0); add(3, p => { p.vx = 1; });
        const list = state.list = []; state.deep = { n: 0, held: particle(1) }; state.self = state;
        every('tally', 1, () => {
          params.calls++; list.push(world.step); state.deep.n++; add({});
          if (world.step === 3) { delete state.list; state.extra = 1; state = {}; }
        });
        move();
        each('picky', p => {
          if (world.step === 3 && p.id === 2) throw new TypeError('no');
        });
        step(2); const before = hash();\
        """);
    for (int attempt = 1; attempt <= 2; attempt++) {
      assertThat(scene.error("step(5)"))
          .startsWith("test.js:9: ")
          .contains("'picky'", "step 3", "particle 2", "TypeError: no");
      scene.check(
          "",
          "hash() === before, Object.keys(state).join(), state.list === list, list, state.deep.n, params.calls",
          "true list,deep,self true [ 1, 2 ] 2 " + (2 + attempt));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"VECTOR", "INTERPRET"})
  void aRunThatBlowsUpStops(Mode mode) {
    try (ScriptFixture blown = new ScriptFixture(mode)) {
      blown.run("world({ size: [10, 10], edges: 'wall', dt: 1 }); add(2); move()");
      assertThat(blown.error("force('f', p => { if (p.id === 2) p.fx += 0 / p.x; }); step()"))
          .contains("step 1", "particle 2");
      assertThat(blown.error("stage('f').remove(); particle(1).vx = 25; step()"))
          .contains("'move'", "step 1", "particle 1", "wall");
      assertThat(blown.error("particle(1).vx = 0; each('e', p => { p.x = 1 / p.y; }); step()"))
          .contains("'e'", "step 1", "particle 1");
      blown.check("", "world.step, world.time, column('x').join()", "0 0 0,0");
    }
  }

  @Test
  void scriptsCatchRealErrors() {
    scene.check(
        """
        world({ size: [1, 1] }); every('e', 1, () => { null.x; });
        const caught = work => { try { work(); } catch (e) { return e; } };
        const refusal = caught(() => { world.dt = 0; }), failure = caught(step)\
        """,
        "refusal instanceof Error, refusal.message, failure instanceof Error",
        "true dt must be above 0, not 0 true");
  }

  @Test
  void keptArgumentsStopWorking() {
    scene.run(
        """
        world({ size: [9, 9] }); add(2); const kept = [];
        eachPair('keep', { range: 1 }, (r, p, q) => { kept.push(p, q); }); step()\
        """);
    assertThat(scene.error("kept[0].x")).contains("only during their call");
    assertThat(scene.error("kept[1].x = 1")).contains("only during their call");
  }

  @Test
  void theHostsOwnStepReportsTheCallbacksLine() {
    scene.run("world({ size: [1, 1] });\nevery('e', 2, () => {\n  mesure();\n});");
    assertThatThrownBy(() -> scene.host.step(2))
        .hasMessageContaining("did you mean 'measure'")
        .hasFieldOrPropertyWithValue("place", "test.js:3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (;;) {}",
        "for (;;) try { for (;;) {} } catch (e) {} finally { continue; }",
        "every('e', 1, () => { state.n++; for (;;) {} }); step()",
        "every('t', 1, () => { state.n++; }); each('e', p => { while (p.x < 1) p.y++; });"
            + " for (;;) try { step(); } catch (e) { print('caught'); }"
      })
  void anInterruptionStopsAnyLoopAndKeepsTheSession(String loop) {
    scene.run("world({ size: [9, 9] }); add({}); state.n = 0; const before = hash()");
    // Whether it comes before, or at any point in, the loop, the outcome must be the same.
    CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(scene.host::interrupt);
    assertThatThrownBy(() -> scene.run(loop)).isInstanceOf(Interruption.class);
    assertThat(Thread.interrupted()).isFalse();
    assertThat(scene.printed()).isEmpty();
    scene.check("", "hash() === before, state.n", "true 0");
    scene.check("stages().forEach(s => s.remove()); step()", "world.step", "1");
  }

  @Test
  void anInterruptionBetweenCallsStopsOnlyTheNext() {
    scene.run("world({ size: [9, 9] })");
    scene.host.interrupt();
    assertThatThrownBy(() -> scene.host.step(1)).isInstanceOf(Interruption.class);
    scene.host.step(1);
    scene.check("", "world.step", "1");
  }
}
