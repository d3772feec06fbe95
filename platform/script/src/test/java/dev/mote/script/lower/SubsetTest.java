package dev.mote.script.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.kernel.cpu.PairMode;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What people write must compile, and mean what it means in JavaScript. One case a line. */
class SubsetTest {
  static Stream<String> bodies() {
    return """
    p.a = p.vx % 1 + Math.round(p.vx) + (p.x | 0) + (~p.vy >>> 28); p.b = 1 / Math.min(0, -0 * p.mass)
    p.a = Math.max() + Math.min(p.x); p.b = Math.hypot(p.x, p.y, p.vx); p.c = Math.max(p.x, p.y, 2)
    p.a = Math.sin(p.x) * Math.exp(p.vx) + Math.atan2(p.vy, p.vx) + Math.PI * p.mass ** -3
    p.a = p.x > 2; p.b = p.type && p.x; p.c = p.type || p.vx > 0
    p.a = (p.type ? null : p.x) ?? -1; p.b = (p.c++, ++p.c); p.c **= 2; p.c <<= 1; p.a ||= 7; p.b &&= 3
    let v; if (p.type === 1) v = p.x; v ??= 9; p.a = v; p.b = typeof v === 'number'; p.c = true + null
    p.a = Number.isInteger(p.x) + 2 * Number.isFinite(1 / p.type) + 4 * isNaN(0 / p.type) + Number.EPSILON
    const [x, y, z = 3] = unwrapped(p); const { vx, vy: w, ...rest } = p; p.a = x + y + z + vx * w + rest.mass
    let x = p.x, y = p.y; [x, y] = [y, x]; ({ a: p.a, k: p.b = 4 } = { a: x - y })
    const unit = ({ x, y }, s = 1) => ({ x: s * x, y: s * y }); const u = unit(p), w = unit(u, 2); u.x += w.y; p.a = u.x
    const o = {}; o.k = p.x; if (p.type) o.m = 2; p.a = o.k * (o.m ?? 5)
    const u = { n: 1 }, w = { n: 2 }; const pick = p.type ? u : w; pick.n += p.x; p.a = u.n; p.b = w.n
    for (const axis of ['x', 'y']) p.a += p[axis] * p['v' + axis] + p[`v${axis}`]
    p[p.type ? 'a' : 'b'] = [5, 7, 11][p.type]
    const counts = [0, 0, 0]; counts[p.type] += 2; counts[p.id % 3]++; p.a = counts[0] + 10 * counts[2]
    switch (p.type) { case 0: p.a = 1; case 5: p.b = 2; break; default: p.c = 3; case 1: p.c += 4 }
    switch (p.x > 3 ? 'far' : 'near') { case 'far': return; case 'near': p.a = 1 } p.b = 1
    let n = p.id, turns = 0; while (n !== 1) { n = n % 2 ? 3 * n + 1 : n / 2; turns++ } p.a = turns
    let k = 0; do { if (++k === 2) continue; p.a += k } while (k < p.id)
    outer: for (let i = 0; i < p.id; i++) for (let j = 0; ; j++) { if (j > i) continue outer; if (i * j > 20) break outer; p.a += j }
    const root = v => { for (let g = 1; ; g++) if (g * g >= v) return { g, over: g * g > v } }; const { g, over } = root(p.id); p.a = g; p.b = over
    for (let i = 0; i < 1000; i++) p.a += i % (p.id + 1)
    const fs = []; for (let i = 0; i < 3; i++) fs.push(() => i); p.a = fs[p.type]()
    const squares = []; for (let i = 0; i < 60; i++) squares.push(i * i); p.a = squares[p.id]
    let total = 0; function bump(by) { total += by; return total } p.a = bump(1) + bump(p.x); p.b = later(); function later() { return total }
    var w = 1; { let w = 2; p.a = w } for (var i = 0; i < p.type; i++); p.b = w + i
    if (p.type) p.a = random(); p.b = Math.random(); for (let i = 0; i < p.type; i++) gaussian(); p.c = random()
    p.a = distance(p, [1, 2]) + distance(centre, p); p.b = outside(p); p.c = p.alive
    if (p.type === 1) add({ ...p, x: 1, a: p.x > 2 }); if (p.type === 2) p.remove(); if (p.id === 1) add({ ...wells[0] })
    const t = particle(p.id * 2); if (!t) return; p.a = t.x; p.b = t === leader
    p.a = particle(p.id + 5)?.vx ?? 9; p.b = config.none?.deep.er ?? 2; p.c = config.none?.() === undefined
    p.a = leader.x + distance(p, leader); p.b = leader.alive; p.c = crew[p.type].y
    const row = matrix[p.type]; p.a = row[p.id % row.length]; p.b = typed[p.type] + bytes[p.type]; p.c = flags[p.type]
    p.a = species[p.type].mass + species[p.type].size[1]; p.b = species[p.type].name === 'wolf'; p.c = world.size[p.id % 2]
    for (const { x, y } of wells) p.a += Math.hypot(p.x - x, p.y - y); for (const v of typed) p.b += v
    let best = null; for (const w of wells) if (!best || Math.abs(w.x - p.x) < Math.abs(best.x - p.x)) best = w; p.a = best.y
    wells.forEach((w, i) => { p.a += w.x * i }); p.b = wells.some(w => w.x > p.x) + 2 * wells.every(w => w.y < p.y); p.c = wells.find(w => w.x > p.x)?.y ?? -1
    p.a = [0, 2].includes(p.type) + centre.indexOf(p.type); p.b = centre.reduce((s, v) => s + v * p.x); p.c = Math.max(...centre.map(v => v * p.vx))
    p.a = config.scale(p.x) + config.inner.k + spring.pull(p.x) + bound(p.y) + laws[p.id % 2](p.x) + spring.arrow(1)
    p.a = params.mode === 'soft' ? params.gain : 0; p.b = world.dt + world.step + world.count; for (let k = 0; k < world.dimensions; k++) p.c += world.size[k]
    const { sqrt, abs: size } = Math; const draw = random; p.a = sqrt(size(p.vx)) + draw(); p.b = typeof nowhere === 'undefined'
    if (p.x < -1) throw new Error(`lost ${p.id}`); p.a = 1
    """
        .lines();
  }

  private static final String OUTER =
      """
      param('mode', 'soft'); param('gain', 3);
      const centre = Object.freeze([2, 1.5]), matrix = [[1], [2, 3.5], [4, 5, 6]], flags = [true, false, true];
      const typed = new Float64Array([9, 0.5, 1.5, 2.5]).subarray(1), bytes = new Int8Array([-1, 2, 3]);
      const wells = [{ x: 1, y: 2 }, { x: 4, y: 0.5 }, { x: 2.5, y: 3 }];
      const species = ['wolf', 'sheep', 'wolf'].map((name, i) => ({ name, mass: i + 2, size: [0, i] }));
      const config = { k: 2, inner: { k: 3 }, scale(v) { return this.k * v; } };
      class Spring { constructor(k) { this.k = k; this.arrow = v => this.k + v; } pull(v) { return -this.k * v; } }
      const spring = new Spring(4), bound = function (by, v) { return this.k * by + v; }.bind(config, 5);
      const laws = [v => v * v, Math.sqrt], leader = particle(4), crew = particles();
      """;

  @ParameterizedTest
  @MethodSource("bodies")
  void bodyCompilesAndAgrees(String body) {
    Twins twins = Twins.SHARED.fresh();
    twins.runCompiled("{" + OUTER + "each('it', p => { " + body + " }); step(2) }");
  }

  static Stream<String> stages() {
    return """
    spawn('it', { perStep: 12.5 }, (p, i) => { p.x = i + random(); p.a = gaussian() })
    cull('it', outside)
    cull('it', p => p.type && p.x > 2 ? 'yes' : p.type === 2 ? NaN : undefined)
    force('it', function (p) { p.fx -= p.vx * Math.abs(p.vx); p.fz += 1 }); move()
    move((p, dt) => { p.x += p.vx * dt })
    """
        .lines();
  }

  @ParameterizedTest
  @MethodSource("stages")
  void eachKindOfStageGetsItsArguments(String stage) {
    Twins.SHARED.fresh().runCompiled("{" + OUTER + stage + "; step(2) }");
  }

  /** Each law is costly, since one of a few operations is not packed. */
  static Stream<String> pairStages() {
    return """
    eachPair('it', { range: 2 }, (r, p, q) => { if (p === q || q.type === p.type) return; p.a += Math.exp(-r) * (q.x - p.x) })
    pairForce('it', { range: 2 }, (r, p, q) => { p.fx += matrix[2][q.type] * (q.x - p.x) * Math.cos(r) / r }); move()
    repel('it', { range: 2 }, (r, p, q) => { if (r > 1.9) return 0; return species[p.type].mass * (2 - r) }); move()
    """
        .lines();
  }

  @ParameterizedTest
  @MethodSource("pairStages")
  void pairStagesAgreeInEachTraversal(String stage) {
    for (PairMode way : PairMode.values()) {
      for (int count : new int[] {5, 16, 37}) {
        Twins twins = Twins.SHARED.fresh(count, way);
        twins.runCompiled("{" + OUTER + stage + "; step(2) }");
        assertThat(twins.pairCalls()).as("vector calls that are %s", way).isPositive();
      }
    }
  }

  /** The interpreter differentiates numerically, so only the energy can agree to 1e-12. */
  @ParameterizedTest
  @EnumSource
  void potentialGivesTheSameEnergy(PairMode way) {
    Twins twins = Twins.SHARED.fresh(11, way);
    twins.runCompiled(
        "potential('it', { range: 2.4 }, (r, p, q) => p.mass * q.mass * (r ** -12 - r ** -6));"
            + " move(); particle(1).a = measure().potential");
    assertThat(twins.column("a")[0]).isNotZero();
    assertThat(twins.pairCalls()).isPositive();
  }
}
