package dev.mote.script.globals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.script.host.ScriptFixture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ParticleScriptTest {
  @AutoClose private final ScriptFixture scene = new ScriptFixture();

  @BeforeEach
  void startWorld() {
    scene.run("world({ size: [10, 10] })");
  }

  @Test
  void aHandleLooksPlain() {
    scene.check(
        "field('hot', 2); const p = add({ x: 1, z: 5, type: true }); p.vz = 3",
        "JSON.stringify(p)",
        """
        {"id":1,"x":1,"y":0,"z":0,"vx":0,"vy":0,"vz":0,"fx":0,"fy":0,"fz":0,\
        "mass":1,"radius":0.5,"type":1,"hot":2}\
        """);
    assertThat(scene.run("print(p)")).isEqualTo(scene.run("print({ ...p })")).contains("hot: 2");
    assertThat(scene.run("print('hot' in p, 'cold' in p, Object.keys(p).length)"))
        .isEqualTo("true false 14");
  }

  @Test
  void oneParticleHasOneHandle() {
    scene.check(
        "const kept = []; add(5000, p => { kept.push(p); }); const last = add({})",
        "kept[0] === particle(1), particles().indexOf(last), new Set(kept).has(particle(7)),"
            + " kept[0] === kept[1]",
        "true 5000 true false");
  }

  @Test
  void aHandleFollowsItsParticleThroughReordering() {
    scene.check(
        """
        add(200, (p, i) => { p.x = 10 * random(); p.y = 10 * random(); p.type = i; });
        const p = particle(150);
        particle(3).remove(); repel('r', { range: 1 }, r => 1 - r); move(); step(3);
        p.radius = 4\
        """,
        "p.type, column('radius')[148], particles().every((q, i, all) => !i || all[i - 1].id < q.id)",
        "149 4 true");
  }

  @Test
  void aRemovedParticleIsGoneAndItsIdIsNotReused() {
    scene.check(
        "const p = add({}); p.remove()",
        "p.alive, p, particle(1), particle(1.5), add({}).id",
        "false [Particle: gone] undefined undefined 2");
    for (String use : new String[] {"p.x", "p.x = 1", "p.remove()", "outside(p)"}) {
      assertThat(scene.error(use)).startsWith("test.js:1: ").contains("particle 1");
    }
  }

  @Test
  void copyingIgnoresTheIdAndTheForce() {
    scene.check(
        """
        const p = add({ x: 2, mass: 3 }); force('f', p => { p.fx += 1; }); move(); step();
        const copy = add({ ...p })\
        """,
        "copy.id, copy.mass, copy.x === p.x, p.fx, copy.fx",
        "2 3 true 1 0");
  }

  @Test
  void setUpCallbacksAreOrdinaryCode() {
    assertThat(scene.run("print(add(2, (p, i) => print(p.id, i)))")).isEqualTo("1 0\n2 1\n2");
    assertThat(scene.warnings).isEmpty();
    scene.check(
        "let seen; try { add(3, (p, i) => { if (i) throw new RangeError(); }); } catch (e) { seen = e; }",
        "seen instanceof RangeError, world.count",
        "true 2");
  }

  @Test
  void latticesFillWholeCells() {
    scene.check(
        "const n = lattice({ kind: 'square', spacing: 2, min: [1, 1], max: [6, 3] }, (p, i) => { p.type = i; })",
        "n, column('x'), column('y'), particle(2).type",
        "2 Float64Array(2) [ 2, 4 ] Float64Array(2) [ 2, 2 ] 1");
    scene.check("", "lattice({ kind: 'hex', spacing: 1 })", "100");
    scene.check(
        "world({ size: [2, 2, 2.5] })",
        "['cubic', 'bcc', 'fcc'].map(kind => lattice({ kind, spacing: 1 }))",
        "[ 8, 16, 32 ]");
  }

  @Test
  void aColumnIsACopy() {
    scene.check(
        "add(2, (p, i) => { p.x = i + 0.5; }); const xs = column('x'); xs[0] = 9",
        "xs instanceof Float64Array, xs[1], particle(1).x",
        "true 1.5 0.5");
  }

  @Test
  void infiniteMassKeepsItsVelocityAndIsLeftOutOfTotals() {
    scene.check(
        """
        add(20); const wall = add({ mass: Infinity, vx: 2 }); thermalize(1.5);
        const m = measure();
        force('g', p => { p.fx -= p.mass; }); move(); step(2)\
        """,
        "wall.vx, m.temperature.toFixed(12), m.kinetic.toFixed(10), Math.hypot(...m.momentum) < 1e-12",
        "2 1.500000000000 28.5000000000 true");
  }

  @Test
  void queriesGivePlainValues() {
    scene.check(
        "world.edges = 'wrap'; const a = add({ x: 1, vx: 2 }), b = add({ x: 9 })",
        "pairs(3), distance(a, b), distance([1, 4], b) ** 2 > 19.9, Object.keys(measure()).join()",
        "[ [ 1, 2, 2 ] ] 2 true"
            + " step,time,count,kinetic,potential,energy,virial,temperature,pressure,pressureTensor,momentum,checks");
  }
}
