package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Engine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What knows the box, in tilted ones, against searches through all images. */
class TiltedBoxTest {
  private static final String FLAT = "size: [9, 7], tilt: [-4], origin: [-2, 1], edges: 'wrap'";
  private static final String DEEP =
      "size: [8, 7, 6], tilt: [3.5, -2.5, 3], origin: [1, -3, 2], edges: 'wrap'";
  private static final String SLAB =
      "size: [8, 7, 5], tilt: [11, 1, -2], edges: ['wrap', 'wrap', 'wall']";
  private static final String THIN = "size: [40, 30, 0.6], tilt: [9, 3, -4], edges: 'wrap'";

  /** The box's arithmetic again, by trial. */
  static final String BRUTE_FORCE =
      """
      const at = p => [p.x, p.y, p.z].slice(0, world.dimensions);
      function shift(i, j, k) {
        const [lx, ly, lz = 0] = world.size, [xy, xz = 0, yz = 0] = world.tilt;
        return [i * lx + j * xy + k * xz, j * ly + k * yz, k * lz].slice(0, world.dimensions);
      }
      const inBox = (u, v, w) => shift(u, v, w).map((s, axis) => s + world.origin[axis]);
      const anywhere = () => inBox(random(), random(), random());
      function fractions(point) {
        const [lx, ly, lz = 1] = world.size, [xy, xz = 0, yz = 0] = world.tilt;
        const [x, y, z = 0] = point.map((c, axis) => c - world.origin[axis]);
        const w = z / lz, v = (y - w * yz) / ly;
        return [(x - v * xy - w * xz) / lx, v, w];
      }
      function images(n) {
        const all = [], layers = world.dimensions === 3 && world.edges === 'wrap' ? n : 0;
        for (let i = -3; i <= 3; i++) for (let j = -2; j <= 2; j++) for (let k = -layers; k <= layers; k++) all.push(shift(i, j, k));
        return all;
      }
      function apart(a, b, shifts) {
        const dx = b[0] - a[0], dy = b[1] - a[1], dz = (b[2] ?? 0) - (a[2] ?? 0);
        let best = Infinity;
        for (let n = 0; n < shifts.length; n++) {
          const s = shifts[n], x = dx + s[0], y = dy + s[1], z = dz + (s[2] ?? 0), squared = x * x + y * y + z * z;
          if (squared < best) best = squared;
        }
        return Math.sqrt(best);
      }
      function close(a, b, what) {
        [a].flat().forEach((value, i) => {
          if (!(Math.abs(value - [b].flat()[i]) < 1e-9)) throw new Error(`${what}: ${a} is not ${b}`);
        });
      }
      function same(a, b, what) { if (String(a) !== String(b)) throw new Error(`${what}: ${a} is not ${b}`); }
      function allInside() {
        for (const p of particles()) same(fractions(at(p)).every(f => f > -1e-14 && f < 1 + 1e-14), true, 'inside ' + at(p));
      }
      function scatter(n) {
        add(n, p => { const [x, y, z = 0] = anywhere(); p.z = z; p.x = x; p.y = y; });
      }
      """;

  private static Session session(String box) {
    Session session = new Session(Engine.Settings.defaults().withThreads(1));
    session.run(BRUTE_FORCE + "world({ " + box + " });");
    return session;
  }

  @ParameterizedTest
  @ValueSource(strings = {FLAT, DEEP, SLAB, THIN})
  void distancesAreToTheNearestImageAndKernelsGiveTheSameBits(String box) {
    try (Session session = session(box)) {
      session.run(
          """
          scatter(12); ['d', 'dx', 'dy', 'ux', 'uy'].forEach(name => field(name));
          const mark = anywhere(), shifts = images(world.size[2] < 1 ? 25 : 2);
          for (const p of particles()) { p.x += 30 * gaussian(); p.y += 30 * gaussian(); }
          each('look', p => {
            const way = offset(p, mark), far = unwrapped(p);
            p.d = distance(p, mark); p.dx = way[0]; p.dy = way[1]; p.ux = far[0]; p.uy = far[1];
          });
          step();
          for (const p of particles()) {
            close(p.d, apart(at(p), mark, shifts), 'distance');
            same([p.d, p.dx, p.dy, p.ux, p.uy], [distance(p, mark), ...offset(p, mark).slice(0, 2), ...unwrapped(p).slice(0, 2)], 'bits');
          }
          """);
      assertThat(session.value("stage('look').runs").asText()).isNotEqualTo("interpreted");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {FLAT, DEEP, SLAB})
  void pairsAndQueriesMissNothing(String box) {
    try (Session session = session(box)) {
      session.run(
          """
          scatter(40); thermalize(9); world.dt = 0.02; field('count');
          move();
          eachPair('count', { range: 1.9, reset: { count: 0 } }, (r, p) => { p.count += 1; });
          step(15); allInside();
          const shifts = images(1), points = particles().map(at);
          const gaps = points.map(a => points.map(b => apart(a, b, shifts)));
          same(column('count').join(), gaps.map(row => row.filter(r => r < 1.9).length - 1), 'stage');
          for (const range of [1.5, 3.2, 4.5, 50]) {
            same(pairs(range).length, (gaps.flat().filter(r => r < range).length - 40) / 2, 'pairs ' + range);
          }
          add(600, p => { const [x, y, z = 0] = inBox(0.97 + random() / 20, random() / 20, 0.5); p.x = x; p.y = y; p.z = z; });
          for (let trial = 0; trial < 12; trial++) {
            const from = anywhere(), far = from.map((c, axis) => c + shift(5, -7, 0)[axis]);
            const sorted = particles().map(p => [distance(p, from), p.id]).sort((a, b) => a[0] - b[0]);
            same(near(far, 0.3 * trial).map(p => p.id), sorted.filter(([r]) => r < 0.3 * trial).map(([, id]) => id), 'near');
            same(nearest(far, { where: q => q.id % 20 === 0 })[0].id, sorted.find(([, id]) => id % 20 === 0)[1], 'nearest');
          }
          """);
    }
  }

  @Test
  void newParticlesKeepTheirUnwrappedPlaceHoweverTheyAreMade() {
    try (Session session = session(DEEP)) {
      session.run(
          """
          add({ z: 17, y: -20, x: 3 });
          add(1, p => { p.z = 17; p.y = -20; p.x = 3; });
          const byHand = add({ x: 4, y: 1, z: 4 }); byHand.x = 3; byHand.y = -20; byHand.z = 17;
          close(at(byHand), at(particle(1)), 'by hand'); byHand.remove();
          spawn('drip', { perStep: 1 }, p => { p.y = -20; p.z = 17; p.x = 3; });
          each('bear', p => { if (p.id === 1) add({ z: 17, x: 3, y: -20 }); });
          each('turn', { order: 'id' }, p => { if (p.id === 1) add({ y: -20, x: 3, z: 17 }); });
          step();
          same(world.count, 5, 'count'); allInside();
          for (const p of particles()) close(unwrapped(p), [3, -20, 17], 'particle ' + p.id);
          world({ size: [4, 4], tilt: [1], edges: 'wrap' });
          same(lattice({ kind: 'square', spacing: 1 }), 16, 'sites'); allInside();
          same(pairs(1.01).length, 32, 'a whole crystal');
          """);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {FLAT, DEEP})
  void obstaclesHaveLeaningImages(String box) {
    try (Session session = session(box)) {
      session.run(
          """
          const center = inBox(2.97, -0.98, 0.01), home = inBox(0.97, 0.02, 0.01), shifts = images(1);
          obstacle('ball', { center, radius: 2 });
          scatter(60); field('gap');
          for (const p of particles()) { p.radius = 0.1; if (apart(at(p), home, shifts) < 2.1) p.remove(); }
          thermalize(400); world.dt = 0.02; move();
          eachPair('feel', { range: 1, walls: true, reset: { gap: 1 } }, (r, p) => { p.gap = r; });
          let touches = 0, hidden = 0;
          for (let round = 0; round < 4; round++) {
            step(3);
            for (const p of particles()) {
              const gap = apart(at(p), home, shifts) - 2;
              same(gap > 0.1 - 1e-9, true, 'kept out');
              close(p.gap, Math.min(gap, 1), 'wall');
              touches += gap < 1;
            }
          }
          for (const p of particles().slice(0, 12)) {
            const way = offset(p, particle(particles().at(-1).id)), length = Math.hypot(...way);
            let least = Infinity;
            for (let t = 0; t <= 1; t += 1 / 16) least = Math.min(least, distance(at(p).map((c, i) => c + t * way[i]), home));
            if (Math.abs(least - 2) > 0.05) same(visible(p, particles().at(-1)), least > 2, 'visible');
            hidden += least < 2;
          }
          const from = inBox(0.5, 0.99, 0.99), image = inBox(0.97, 1.02, 1.01);
          const hit = raycast(from, shift(1, 0, 0), { obstacles: true, where: () => false });
          close(Math.hypot(...from.map((c, i) => c + (i ? 0 : hit.distance) - image[i])), 2, 'ray');
          """);
      assertThat(session.number("touches")).isGreaterThan(10);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {FLAT, DEEP})
  void gridsLeanWithTheBox(String box) {
    try (Session session = session(box)) {
      session.run(
          """
          const slope = grid('slope', { cell: 1 }), copy = grid('copy', { cell: 1 });
          slope.fill((x, y, z = 0) => 2 * x - 3 * y + 5 * z);
          const middle = inBox(0.43, 0.52, 0.61);
          close(slope.sample(middle), 2 * middle[0] - 3 * middle[1] + 5 * (middle[2] ?? 0), 'sample');
          close(slope.gradient(middle), [2, -3, 5], 'gradient');
          same(slope.at(inBox(3.01, -0.99, 1.01)), slope.values()[0], 'a corner of an image');
          scatter(30); field('read');
          each('read', p => { p.read = slope.at(p); });
          eachCell('copy', copy, (_, x, y, z) => 2 * x - 3 * y + 5 * z);
          step();
          for (const p of particles()) same(p.read, slope.at(p), 'kernel');
          same(copy.values(), slope.values(), 'centres');
          const goal = inBox(0.1, 0.05, 0.5), way = route('way', { to: [goal], cell: 1 });
          for (const p of particles()) same(way.sample(p) / distance(p, goal) < 1.1 && way.sample(p) > distance(p, goal) - 1e-9, true, 'route');
          """);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {FLAT, DEEP})
  void hardSpheresNeverOverlap(String box) {
    try (Session session = session(box).withBundledPlugins()) {
      session.run(
          """
          while (world.count < 25) {
            const [x, y, z = 0] = anywhere(), radius = world.dimensions === 2 ? 0.5 : 0.8;
            if (near([x, y, z].slice(0, world.dimensions), 2 * radius).length === 0) add({ x, y, z, radius });
          }
          thermalize(1); world.dt = 0.5;
          use('hard-spheres');
          for (let round = 0; round < 30; round++) { step(); same(pairs(1.999999 * particle(1).radius).length, 0, 'overlaps'); }
          allInside(); close(measure().temperature, 1, 'temperature');
          """);
    }
  }

  @Test
  void whatCannotBeIsRefused() {
    try (Session session = session(FLAT)) {
      assertThatThrownBy(() -> session.run("world.edges = 'wall'"))
          .hasMessageContaining("a tilt of xy needs the edges along x to be 'wrap', not 'wall'");
      assertThatThrownBy(() -> session.run("world.tilt = [1, 2, 3]"))
          .hasMessageContaining("tilt needs 1 value in a 2D world");
      assertThatThrownBy(() -> session.run("deform({ tilt: [NaN] })")).hasMessageContaining("tilt");
      session.run(
          "scatter(3); repel('far', { range: 3 }, r => 1); move(); step(); deform({ tilt: [20] });");
      assertThatThrownBy(() -> session.run("clusters({ range: 4 })"))
          .hasMessageContaining("two faces of the tilted box");
      assertThatThrownBy(() -> session.run("step()"))
          .hasMessageContaining("the tilt [20] is too great for the range 3")
          .hasMessageContaining("flip: true");
      session.run("deform({ flip: true }); step(); each('bad', p => deform({ size: [9, 9] }));");
      assertThat(session.value("world.tilt")).hasToString("[2]");
      assertThatThrownBy(() -> session.run("step()")).hasMessageContaining("cannot deform the box");
    }
  }
}
