package dev.mote.script.globals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.script.host.ScriptFixture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WorldScriptTest {
  @AutoClose private final ScriptFixture scene = new ScriptFixture();

  @Test
  void optionsHaveDefaultsAndReadBack() {
    scene.check(
        "world({ size: [4, 5] })",
        "JSON.stringify({ ...world })",
        """
        {"size":[4,5],"origin":[0,0],"edges":"open","bounce":1,"dt":0.01,"integrator":"verlet",\
        "seed":1,"steps":0,"step":0,"time":0,"count":0,"dimensions":2}\
        """);
    scene.check(
        """
        world({ size: [4, 5, 6], origin: [-1, 0, 1], edges: ['wrap', 'wrap', 'wrap'], bounce: 0.5,
                cell: 2, dt: 0.1, integrator: 'heun', seed: 9, steps: 7 })\
        """,
        "Object.values(world).join(' '), Object.isFrozen(world.size), Object.isFrozen(world.edges)",
        "4,5,6 -1,0,1 wrap,wrap,wrap 0.5 2 0.1 heun 9 7 0 0 0 3 true true");
  }

  @Test
  void optionsCanBeAssigned() {
    scene.check(
        """
        world({ size: [4, 5], cell: 1 }); world.size;
        Object.assign(world, { size: [6, 7], origin: [1, 2], edges: ['wall', 'open'], bounce: 0,
                               cell: undefined, dt: 2, integrator: 'euler', steps: 3 })\
        """,
        "Object.values(world).join(' ')",
        "6,7 1,2 wall,open 0  2 euler 1 3 0 0 0 2");
  }

  @Test
  void aNewBoxWrapsOrClampsAtOnce() {
    scene.check(
        """
        world({ size: [10, 10], edges: ['wrap', 'wall'] });
        const p = add({ x: 9, y: 9, vy: 1 });
        world.size = [4, 4]\
        """,
        "p.x, p.y, p.vy",
        "1 4 1");
  }

  @Test
  void edgesLetOutMirrorOrWrap() {
    scene.check(
        """
        world({ size: [10, 10, 10], edges: ['open', 'wall', 'wrap'], bounce: 0.5, dt: 1 });
        const p = add({ x: 9, y: 9, z: 9, vx: 3, vy: 3, vz: 3 });
        move(); step()\
        """,
        "p.x, p.y, p.z, p.vy, outside(p), unwrapped(p)",
        "12 8 2 -1.5 true [ 12, 8, 12 ]");
  }

  @Test
  void aNewWorldDropsAllButParameters() {
    scene.check(
        """
        world({ size: [4, 4] }); param('k', 2); field('f'); move();
        const p = add({}), held = state; state.a = 1; step();
        world({ size: [4, 4] })\
        """,
        "world.count, world.step, stages(), state, held === state, params.k, p.alive, 'f' in add({})",
        "0 0 [] {} true 2 false false");
    assertThat(scene.error("p.x")).startsWith("test.js:1: ").doesNotContain("internal");
  }

  @Test
  void stepsInOneCallOrManyGiveTheSameBits() {
    scene.check(
        """
        function run(advance) {
          world({ size: [8, 8], edges: 'wrap' });
          lattice({ kind: 'hex', spacing: 1 }); thermalize(1);
          repel('soft', { range: 1.2 }, r => 50 * (1.2 - r)); move();
          advance();
          return hash();
        }
        const once = run(() => step(10))\
        """,
        "once === run(() => { for (let i = 0; i < 10; i++) step(); }), once === run(() => step(9))",
        "true false");
  }

  @Test
  void integratorsFollowTheirFormulas() {
    scene.check(
        """
        function spring(integrator) {
          world({ size: [4, 4], dt: 0.5, integrator });
          const p = add({ x: 1, vx: 1, mass: 2 });
          force('spring', p => { p.fx -= 2 * p.x; }); move(); step();
          return `${p.x}/${p.vx}`;
        }\
        """,
        "['euler', 'verlet', 'heun'].map(spring).join(' ')",
        "1.25/0.5 1.375/0.40625 1.375/0.375");
  }

  @Test
  void verletDropsItsStoredForceWhenAParameterChanges() {
    scene.check(
        """
        world({ size: [4, 4], dt: 1 }); param('g', 0);
        const p = add({}); force('g', p => { p.fx += params.g; }); move();
        step(); params.g = 2; step()\
        """,
        "p.vx, p.x",
        "2 1");
  }

  @Test
  void parametersAreLiveAndOverridden() {
    scene.engine.parameters().override("n", "7");
    scene.check(
        "const n = param('n', 1, { min: 0, max: 9, step: 1 }); param('s', 'a'); param('b', true);"
            + "params.s = 'c'",
        "n, params, 'n' in params, 'm' in params",
        "7 { n: 7, s: 'c', b: true } true false");
    assertThat(scene.engine.parameters().list().getFirst().max()).hasValue(9);
  }

  @Test
  void randomNumbersFollowTheSeed() {
    scene.check(
        """
        function draw(seed, uniform) { world({ size: [1, 1], seed }); return `${uniform()} ${gaussian()}`; }\
        """,
        "draw(3, random) === draw(3, Math.random), draw(3, random) === draw(4, random)",
        "true false");
  }

  @Test
  void recordsReachTheEngine() {
    scene.run("world({ size: [1, 1] }); every('log', 2, () => record('at', world.step)); step(5)");
    assertThat(scene.engine.records().last()).containsEntry("at", 4.0);
  }
}
