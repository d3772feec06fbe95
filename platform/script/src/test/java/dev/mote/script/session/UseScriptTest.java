package dev.mote.script.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Callable;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import dev.mote.script.host.ReplEvaluator;
import dev.mote.script.host.ScriptFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts that use behaviours written in Java. */
class UseScriptTest {
  private static final Option<Object> VALUE = Option.of("value", "any", "", (_, value) -> value);

  private record Sample(String name, BiFunction<World, Object, Object> body) implements Behaviour {
    @Override
    public List<Option<?>> options() {
      return List.of(VALUE);
    }

    @Override
    public Object apply(World world, Options options) {
      return body.apply(world, options.get(VALUE));
    }
  }

  @AutoClose private final ScriptFixture scene = new ScriptFixture();

  @BeforeEach
  void install() {
    Callable fault = _ -> List.of().getFirst();
    List<Behaviour> samples =
        List.of(
            new Sample("echo", (_, value) -> value),
            new Sample("leak", (world, _) -> Map.of("world", world)),
            new Sample("faulty", (_, _) -> fault),
            new Sample("threaded", (_, f) -> CompletableFuture.supplyAsync(() -> call(f)).join()),
            new Sample("push", UseScriptTest::push),
            new Sample("tick", UseScriptTest::tick));
    scene.engine.extensions().install("samples", samples);
    scene.run("world({ size: [10, 10] }); const echo = value => use('echo', { value })");
  }

  private static String call(Object function) {
    return String.valueOf(((Callable) function).call(List.of()));
  }

  private static Object push(World world, Object speed) {
    double vx = Option.asNumber("value", speed);
    world.define(
        StageSpec.of(StageKind.EVERY, "push").withPeriod(1),
        new Rule.Task(() -> world.particles().forEach(p -> p.set(Field.VX, vx)), true));
    return true;
  }

  private static Object tick(World world, Object function) {
    world.define(
        StageSpec.of(StageKind.EVERY, "tick").withPeriod(1),
        new Rule.Task(() -> call(function), true));
    return true;
  }

  @Test
  void valuesCrossBothWays() {
    scene.check(
        "const back = echo({ n: 1.5, b: true, s: 'ß', a: [1, ['x']], t: Int8Array.of(3), u: undefined, f: (a, b) => [a + b] })",
        "JSON.stringify(back), back.t instanceof Float64Array, Array.isArray(back.a), back.f(1, 2)",
        "{\"n\":1.5,\"b\":true,\"s\":\"ß\",\"a\":[1,[\"x\"]],\"t\":{\"0\":3}} true true [ 3 ]");
    scene.check("", "Object.keys(echo(JSON.parse('{\"__proto__\": 1}')))", "[ '__proto__' ]");
  }

  @Test
  void refusalsArePlacedAtTheScriptsLine() {
    assertThat(scene.error("\nuse('ecoh')")).startsWith("test.js:2: ").contains("'echo'");
    assertThat(scene.error("\nuse('echo', { valeu: 1 })"))
        .startsWith("test.js:2: ")
        .contains("'value'");
    assertThat(scene.error("use('echo', 3)")).endsWith("options of echo must be an object, not 3");
    assertThat(scene.error("const a = []; a.push(a); echo(a)"))
        .endsWith("value[0] contains itself");
    assertThat(scene.error("echo({ p: add({}) })")).contains("value.p must be", "not a particle");
    assertThat(scene.error("echo(new Map())")).endsWith("not of type Map");
    assertThat(scene.error("\nuse('faulty', { value: 1 })()"))
        .startsWith("test.js:2: the behaviour 'faulty' of the plugin 'samples' failed");
    assertThat(scene.error("use('threaded', { value() {} })")).contains("from a second thread");
  }

  @Test
  void aFunctionThatFailsInAStepLeavesTheStateWhole() {
    scene.run("state.n = 0; use('tick', { value() {\nif (++state.n === 3) null.x } })");
    assertThat(scene.error("step(5)"))
        .startsWith("test.js:2: stage 'tick' of the plugin 'samples' failed");
    scene.check("", "state.n, world.step", "2 2");
  }

  @Test
  void resultsGiveNoWayToJavaProcessesOrTheNetwork() {
    scene.check(
        """
        const offer = echo({ list: [], numbers: new Float64Array(1), f: () => ({}) });
        let thrown;
        try { use('faulty', { value: 1 })() } catch (error) { thrown = error }
        const all = [offer, offer.list, offer.numbers, offer.f, offer.f(), thrown];
        const kinds = [Object, Array, Float64Array, Function, Object, Error];
        const ways = `Java Packages java javax Polyglot Graal loadWithNewGlobal require process $EXEC
          fetch XMLHttpRequest WebSocket Worker`.split(/\\s+/);
        const reached = offer.f.constructor('return globalThis')();
        """,
        """
        all.every((value, i) => Object.getPrototypeOf(value) === kinds[i].prototype),
        all.some(value => ['getClass', 'class', 'cause', 'getCause'].some(key => key in value)),
        ways.filter(name => name in reached)
        """,
        "true false []");
    assertThat(scene.error("use('leak', { value: 1 })")).endsWith("which scripts cannot take");
  }

  @Test
  void aWatchedFileOwnsWhatItUses(@TempDir Path folder) throws IOException {
    ReplEvaluator evaluator = new ReplEvaluator(scene.host);
    Path file = folder.resolve("scene.js");
    String names = "stages().map(s => s.name).join()";
    scene.run("var dot = add({})");
    evaluator.reapply(Files.writeString(file, "use('push', { value: 1 }); each('a', p => {})"));
    scene.check("", names, "push,a");
    evaluator.reapply(Files.writeString(file, "each('a', p => {}); use('push', { value: 2 })"));
    scene.check("step()", names + ", dot.vx", "a,push 2");

    Files.writeString(file, "use('push', { value: 3 }); use('tick', { value() {} }); oops");
    assertThatThrownBy(() -> evaluator.reapply(file)).isInstanceOf(MoteException.class);
    scene.check("dot.vx = 0; step()", names + ", dot.vx", "a,push 2");

    evaluator.reapply(Files.writeString(file, "each('a', p => {}); use('tick', { value() {} })"));
    scene.check("", names, "a,tick");
    Files.writeString(file, "use('tick', { value() {} }); oops");
    assertThatThrownBy(() -> evaluator.reapply(file)).isInstanceOf(MoteException.class);
    scene.engine.extensions().remove("samples");
    scene.check("", names, "a");
  }
}
