package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import dev.mote.io.FileStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Stopping and going on, as scripts see it. */
class CheckpointTest {
  private static final Path FIXTURES = Path.of("src/test/resources/checkpoints");

  @TempDir Path folder;

  static List<Path> scripts() throws IOException {
    try (Stream<Path> files = Files.list(Session.CHECKOUT.resolve("scripts"))) {
      return files.filter(file -> file.toString().endsWith(".js")).sorted().toList();
    }
  }

  @Tag("hard-use")
  @ParameterizedTest
  @MethodSource("scripts")
  void everyScriptResumesToTheBit(Path script) {
    List<Integer> stops = List.of(0, 1, 23, 51);
    int last = 64;
    try (Session unbroken = open(1, script);
        Session resumed = open(3, script)) {
      for (int stop : stops) {
        unbroken.host.step(stop - unbroken.world().stepNumber());
        new FileStorage(unbroken.engine).save(folder.resolve(stop + ".mote"));
      }
      unbroken.host.step(last - stops.getLast());
      // The first load meets a world that has never stepped; the others, one that has run ahead.
      for (int stop : stops.reversed()) {
        new FileStorage(resumed.engine).load(folder.resolve(stop + ".mote"));
        resumed.host.step(last - stop);
        assertThat(resumed.world().hash()).as("from %d", stop).isEqualTo(unbroken.world().hash());
        assertThat(resumed.engine.records().last()).isEqualTo(unbroken.engine.records().last());
        assertThat(resumed.value("state")).isEqualTo(unbroken.value("state"));
      }
      assertThat(resumed.warnings).isEmpty();
    }
  }

  private static Session open(int threads, Path script) {
    Session session = new Session(Engine.Settings.defaults().withThreads(threads));
    session.withBundledPlugins().host.evaluate(script);
    return session;
  }

  private Session session(String script) {
    Session session = new Session();
    session.run("const file = '" + folder.resolve("a.mote") + "';" + script);
    return session;
  }

  @Test
  void aVersion1FileOpensWhole() {
    try (Session session = open(2, FIXTURES.resolve("version-1.js"))) {
      new FileStorage(session.engine).load(FIXTURES.resolve("version-1.mote"));
      assertThat(session.world().hash()).isEqualTo("fd0bafc0d2852850");
      assertThat(session.value("[world.step, world.count, world.seed, links('chain').length]"))
          .hasToString("[30,52,7,9]");
      assertThat(session.value("[state, params.label, params.calm, stage('idle').enabled]"))
          .hasToString("[{\"ticks\":[10,20,30]},\"tick 30\",true,false]");
      assertThat(session.number("ball.center[0]"))
          .isEqualTo(session.engine.records().last().get("ball"))
          .isGreaterThan(15.1);
      assertThat(session.engine.records().history("count")).hasSize(3);
      session.host.step(10);
      assertThat(session.world().count()).isEqualTo(56);
    }
  }

  @Test
  void savingIsSeenByNoBitAndWaitsForTheStepsEnd() {
    String scene =
        """
        world({ size: [12, 12], edges: 'wrap' });
        lattice({ kind: 'square', spacing: 1 }); thermalize(1);
        every('keep', 7, () => { state.luck = random(); if (saving) save(file); });
        spawn('rain', { perStep: 0.3 }, p => { p.x = 12 * random(); p.y = 12 * random(); });
        pairForce('rub', { range: 1.3 }, (r, p, q) => { p.fx += q.vx - p.vx + gaussian(); });
        move();
        """;
    try (Session quiet = session("const saving = false;" + scene + "step(20)");
        Session saving = session("const saving = true;" + scene + "step(20)");
        Session resumed = session("const saving = false;" + scene + "load(file)")) {
      assertThat(resumed.value("[world.step, world.time]")).hasToString("[14,0.14]");
      resumed.run("step(6)");
      assertThat(List.of(saving.world().hash(), resumed.world().hash()))
          .containsOnly(quiet.world().hash());
      assertThat(resumed.value("random()")).isEqualTo(quiet.value("random()"));
    }
  }

  @Test
  void aStepThatFailsSavesNothingAndNoneLoads() {
    try (Session session =
        session("world({ size: [9, 9] }); every('e', 1, () => { save(file); throw 1; })")) {
      assertThatThrownBy(() -> session.run("step()")).isInstanceOf(MoteException.class);
      session.run("every('e', 1, () => {}); step()");
      assertThat(folder).isEmptyDirectory();
      assertThatThrownBy(() -> session.run("save(file); every('e', 1, () => load(file)); step()"))
          .hasMessageContaining("a checkpoint cannot be loaded from inside a stage");
    }
  }

  @Test
  void stateComesBackExactlyAndInPlace() {
    String start = "world({ size: [9, 9] }); const list = state.list = [0]; state.f = () => 3;";
    try (Session first =
            session(
                start
                    + "list.push(NaN, -0, -Infinity, 0.1 + 0.2); state.again = list;"
                    + "state.self = state; state['é\\ud800'] = undefined; save(file)");
        Session second = session(start + "state.old = 1; load(file)")) {
      assertThat(first.warnings)
          .containsExactly("state.f is not plain JSON, so checkpoints leave it out");
      assertThat(
              second.value(
                  "[[0, NaN, -0, -Infinity, 0.1 + 0.2].every((x, i) => Object.is(x, list[i])),"
                      + "state.list === list, state.again === list, state.self === state,"
                      + "state.f() === 3, 'é\\ud800' in state, !('old' in state)]"))
          .hasToString("[true,true,true,true,true,true,true]");
    }
  }

  @Test
  void typedArraysComeBackExactlyAndInPlace() throws IOException {
    String start =
        """
        world({ size: [9, 9] });
        const types = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array,
          Uint32Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array];
        const arrays = types.map(Type => new Type(3));
        state.deep = { list: [...arrays] };
        const large = state.large = new Float64Array(300001);
        const bytesOf = array => new Uint8Array(array.buffer);
        """;
    session(
            start
                + """
                for (const array of arrays) bytesOf(array).forEach((_, i, all) => all[i] = 255 - i);
                large.set([NaN, -0, 0.1], 299998);
                state.again = large; state.part = large.subarray(299999);
                state.view = new DataView(large.buffer, 8, 16); state.raw = large.buffer;
                state.fresh = Int16Array.of(-1, 2, 3); state.empty = new Uint8Array(0);
                save(file)
                """)
        .close();
    assertThat(Files.readAllBytes(folder.resolve("a.mote"))[8]).isEqualTo((byte) 2);
    try (Session session = session(start + "state.fresh = new Int16Array(9); load(file)")) {
      assertThat(
              session.value(
                  """
                  [arrays.every((array, i) => state.deep.list[i] === array),
                   arrays.every(array => bytesOf(array).every((byte, i) => byte === 255 - i)),
                   [NaN, -0, 0.1].every((x, i) => Object.is(x, large[299998 + i])),
                   state.large === large && state.again === large && state.raw === large.buffer,
                   state.part.buffer === large.buffer && state.view.buffer === large.buffer,
                   state.part[1], state.view.byteOffset, state.view.byteLength,
                   state.fresh.join(), state.empty.length]
                  """))
          .hasToString("[true,true,true,true,true,0.1,8,16,\"-1,2,3\",0]");
      assertThat(session.warnings).isEmpty();
    }
  }

  @Test
  void aFailedStepPutsEveryKindOfBufferBack() {
    try (Session session =
        session(
            """
            world({ size: [9, 9] });
            state.big = new BigInt64Array(4).subarray(2);
            state.view = new DataView(new ArrayBuffer(9), 1);
            state.raw = new ArrayBuffer(1);
            every('e', 1, () => {
              state.big[1]++; state.view.setInt8(7, world.step); new Int8Array(state.raw)[0]++;
              if (world.step === 3) throw 1;
            });
            try { step(3); } catch {}
            """)) {
      assertThat(
              session.value(
                  "[Number(state.big[1]), state.view.getInt8(7), new Int8Array(state.raw)[0]]"))
          .hasToString("[2,2,2]");
    }
  }

  @Test
  void aCheckpointWithNothingNewIsStillVersion1() throws IOException {
    session("world({ size: [9, 9] }); state.n = [1]; every('e', 1, () => {}); save(file)").close();
    assertThat(Files.readAllBytes(folder.resolve("a.mote"))[8]).isEqualTo((byte) 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          let n = 0; every('e', 1, () => n++)                                       | 'n'
          var n = 0; each('e', p => { n += 1; })                                    | 'n'
          const a = [0]; const up = () => a[0]++; every('e', 1, () => up())         | 'a'
          const a = new Float32Array(2); each('e', p => { a[1] += p.x; })           | 'a'
          const o = { in: { n: 0 } }; every('e', 1, () => { const i = o.in; i.n++ }) | 'o'
          const m = new Map(); every('e', 1, () => m.set(1, world.step))            | 'm'
          const s = new Set(); every('e', 1, () => s.add(world.step))               | 's'
          const next = (n => () => n++)(0); spawn('e', { perStep: next }, p => {})  | 'n'
          let who = particle(1); every('e', 1, () => { who = add({}); })            | 'who'
          let n = 0; class C { up() { n++; } } const c = new C(); every('e', 1, () => c.up()) | 'n'
          each('f', p => {}); every('e', 1, () => each('f', p => { p.x = 2; }))     | stage 'f'
          const a = state.a = [0]; every('e', 1, () => a[0]++)                      |
          const a = state.a = new Int32Array(1); every('e', 1, () => a[0]++)        |
          const o = { a: 1, b: 2 }; every('e', 1, () => { delete o.a; o.a = 1; })   |
          const t = performance.now(); every('e', 1, () => t + Math.sin(1))         |
          let idle = performance.now(); let k = 2; each('e', p => { p.x = k; })     |
          """)
  void whatNoCheckpointHoldsIsWarnedOf(String stages, @Nullable String named) {
    String scene = "world({ size: [9, 9] }); add({ x: 1, y: 1 });" + stages + ";";
    session(scene + "step(3); save(file)").close();
    try (Session resumed = session(scene + "load(file)")) {
      Stream<String> warnings = resumed.warnings.stream().filter(w -> w.contains("differently"));
      assertThat(warnings).hasSize(named == null ? 0 : 1).allMatch(w -> w.contains(" " + named));
    }
  }

  @Test
  void overridesStepsAndNewFieldsWinAndTheRestWarns() {
    session(
            """
            world({ size: [9, 9], dt: 0.5, steps: 5 }); param('a', 1); param('b', 2);
            field('old', 4); add({ x: 1, y: 2 }); each('gone', p => {}); save(file)
            """)
        .close();
    try (Session session = new Session()) {
      session.engine.parameters().override("a", "10");
      session.run(
          "world({ size: [9, 9], steps: 99 }); param('a', 1); param('b', 3); field('fresh', 6);"
              + "move()");
      assertThat(new FileStorage(session.engine).load(folder.resolve("a.mote"))).isEqualTo(1);
      assertThat(
              session.value(
                  "[world.steps, world.dt, params.a, params.b, particle(1).fresh, particle(1).old]"))
          .hasToString("[99,0.5,10,2,6,4]");
      assertThat(session.warnings)
          .containsExactly(
              "world.dt is 0.5 from the checkpoint, in place of 0.01",
              "the field 'old' is added from the checkpoint",
              "parameter 'b' is 2 from the checkpoint, in place of 3",
              "the stages are [move], but were [gone] at the checkpoint");
    }
  }

  @Test
  void withNoWorldItStartsOneAndLaterStagesGetTheirState() {
    String stages = "spawn('s', { perStep: 0.5 }, p => {}); each('off', p => { p.x = 1; });";
    session(
            "world({ size: [9, 9, 9] });"
                + stages
                + "stage('off').enabled = false; step(); save(file)")
        .close();
    try (Session session = session("load(file);" + stages + "step()")) {
      assertThat(session.value("[world.step, world.count, particle(1).x]")).hasToString("[2,1,0]");
      assertThat(session.warnings).isEmpty();
      assertThatThrownBy(() -> session.run("world({ size: [9, 9] }); load(file)"))
          .hasMessageContaining("it holds a 3D world, and this one is 2D");
    }
  }
}
