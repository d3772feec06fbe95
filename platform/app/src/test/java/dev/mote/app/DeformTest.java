package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Box;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Integrator;
import dev.mote.api.Motion;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A box that changes while the run goes on. */
class DeformTest {
  private static final String SHEARED =
      """
      world({ size: [9, 8], tilt: [4], edges: 'wrap', dt: 0.01 }); field('oldest');
      lattice({ kind: 'hex', spacing: 1 }); thermalize(1);
      for (const [a, b] of pairs(1.01).slice(0, 30)) link('bonds', particle(a), particle(b));
      grid('dye', { cell: 1 }).fill((x, y) => x + y);
      obstacle('post', { center: [0.2, 0.1], radius: 0.2 });
      potential('spring', { links: 'bonds' }, r => 20 * (r - 1) ** 2);
      repel('contact', { range: 1.1 }, r => 50 * (1.1 - r));
      move();
      eachPair('age', { range: 1.4, memory: { age: 0 } }, (r, p, q, m) => { m.age += 1; p.oldest = Math.max(p.oldest, m.age); });
      every('shear', 1, () => deform({ size: [world.size[0], world.size[1] * 0.999], tilt: [world.tilt[0] + 0.06], flip: true }));
      """;

  @TempDir Path folder;

  private static Session session(String script) {
    Session session = new Session(Engine.Settings.defaults().withThreads(1));
    session.run(TiltedBoxTest.BRUTE_FORCE + script);
    return session;
  }

  @Test
  void grainsThatShearCarriesTogetherMeetAsIfThrownUntilItEnds() {
    try (Session session = new Session(Engine.Settings.defaults().withThreads(1))) {
      session
          .withBundledPlugins()
          .run(
              """
              function hit(rate, before) {
                world({ size: [40, 40], origin: [-20, -20], edges: 'wrap', dt: 0.0002 });
                use('granular', { youngs: 1e5, restitution: 0.3, friction: 0.5 });
                move();
                use('shear', { rate: 5 });
                step();
                before();
                const vx = 0.3 * (5 - rate), a = add({ x: -0.41, y: 0.3, vx });
                add({ x: 0.41, y: -0.3, vx: -vx });
                step(400);
                return [a.vx + rate * a.y, a.vy, a.omegaz];
              }
              const carried = hit(5, () => use('minimize'));
              const thrown = hit(0, () => stage('shear').remove());
              """);
      assertThat(session.number("thrown[2]")).isLessThan(-1);
      assertThat(session.number("Math.hypot(...carried.map((value, i) => value - thrown[i]))"))
          .isLessThan(0.01);
    }
  }

  @Test
  void particlesKeepTheirFractionsAndAFlipTheirUnwrappedPlaces() {
    try (Session session =
        session(
            """
            world({ size: [8, 7, 6], origin: [1, -3, 2], edges: 'wrap' }); scatter(20);
            for (const p of particles()) { p.x += 30 * gaussian(); p.y += 30 * gaussian(); p.z += 30 * gaussian(); }
            const before = particles().map(p => fractions(unwrapped(p))).flat();
            const dye = grid('dye', { cell: 0.25 }); dye.set(inBox(0.3, 0.6, 0.8), 1);
            deform({ size: [9, 6, 7], origin: [0, 0, 1], tilt: [13, -17, 8] });
            close(particles().map(p => fractions(unwrapped(p))).flat(), before, 'fractions'); allInside();
            const places = particles().map(unwrapped).flat(), spot = inBox(0.3, 0.6, 0.8);
            deform({ flip: true });
            close(particles().map(unwrapped).flat(), places, 'places'); allInside();
            const cell = dye.values().indexOf(1), [nx, ny, nz] = dye.shape;
            const dyed = inBox((cell % nx + 0.5) / nx, (Math.floor(cell / nx) % ny + 0.5) / ny, (Math.floor(cell / nx / ny) + 0.5) / nz);
            """)) {
      assertThat(session.value("[world.tilt, dye.total()]")).hasToString("[[4,-3,2],1]");
      assertThat(session.number("distance(spot, dyed)")).isLessThan(0.6);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{ range: 1.3 }", "{ range: 'contact' }", "{ range: 4.5, of: 0, with: 1 }"})
  void listsMissNoPairWhileTheBoxIsSqueezedAndSheared(String pairs) {
    try (Session session =
        session(
            """
            world({ size: [16, 14], edges: 'wrap', dt: 0.002 }); field('count'); scatter(220); thermalize(0.2);
            for (const p of particles()) { p.type = p.id % 2; p.radius = p.id % 50 ? 0.3 : 2; }
            const options = PAIRS;
            move();
            eachPair('count', { ...options, reset: { count: 0 } }, (r, p) => { p.count += 1; });
            """
                .replace("PAIRS", pairs))) {
      World world = session.world();
      for (int step = 0; step < 40; step++) {
        Box box = world.box();
        world.deform(
            box.withSize(box.size(0) * 1.002, box.size(1) * 0.994).withTilt(box.xy() + 0.3));
        world.flip();
        world.step();
        assertThat(world.column(world.field("count")))
            .as("step %d", step)
            .isEqualTo(neighbours(world, pairs));
      }
    }
  }

  private static double[] neighbours(World world, String pairs) {
    double[] x = world.column(Field.X);
    double[] y = world.column(Field.Y);
    double[] radius = world.column(Field.RADIUS);
    double[] type = world.column(Field.TYPE);
    double[] counts = new double[x.length];
    for (int p = 0; p < x.length; p++) {
      for (int q = 0; q < x.length; q++) {
        double range =
            pairs.contains("contact")
                ? radius[p] + radius[q]
                : pairs.contains("of") ? 4.5 * (1 - type[p]) * type[q] : 1.3;
        counts[p] += p != q && world.box().length(x[q] - x[p], y[q] - y[p], 0) < range ? 1 : 0;
      }
    }
    return counts;
  }

  @Test
  void aStageOverColumnsKeepsTheForcesAndTheLists() {
    try (Session session =
        session(
            """
            world({ size: [12, 12], edges: 'wrap' }); lattice({ kind: 'square', spacing: 1 });
            repel('contact', { range: 1.2 }, r => 1.2 - r); move();
            """)) {
      World world = session.world();
      int[] passes = {0};
      world.define(StageSpec.of(StageKind.FORCE, "passes"), new Rule.OverColumns(_ -> passes[0]++));
      world.define(
          StageSpec.of(StageKind.EACH, "shear"),
          new Rule.OverColumns(
              columns -> columns.deform(world.box().withTilt(world.box().xy() + 0.01))));
      world.step(50);
      assertThat(passes[0]).isEqualTo(51);
      long anchorings = session.engine.checkpoint().wholes("layout.counts", 6)[2];
      assertThat(anchorings).isLessThan(4);
    }
  }

  @Test
  void whatAnIntegratorCarriesAlongIsNoPathToSweep() {
    try (Session session =
        session(
            """
            world({ size: [10, 10], edges: ['wrap', 'wall'], dt: 1 });
            add({ x: 6, y: 10, vy: 1, radius: 0 });
            const post = obstacle('post', { center: [7, 10], radius: 0.5 });
            """)) {
      World world = session.world();
      Integrator widen =
          new Integrator() {
            @Override
            public String name() {
              return "widen";
            }

            @Override
            public void advance(Motion motion) {
              motion.deform(world.box().withSize(15, 10.1));
              motion.edges();
            }
          };
      world.define(StageSpec.of(StageKind.MOVE, "move"), new Rule.IntegrateWith(widen));
      world.step();
      assertThat(session.value("[...at(particle(1)), particle(1).vy, post.impulse]"))
          .hasToString("[9,10.1,1,[0,0]]");
    }
  }

  @Test
  void pairMemoryOutlastsAFlip() {
    try (Session session = session(SHEARED + "step(20);")) {
      assertThat(session.number("world.tilt[0]")).isNegative();
      assertThat(session.number("Math.min(...column('oldest'))")).isEqualTo(20);
    }
  }

  @Test
  void failuresResumesAndRanksChangeNoBit() {
    SameOutcome.assertAfterFailuresAndResumes(
        SHEARED, 14, "[hash(), world.size, world.tilt, unwrapped(particle(70))]", folder);
  }
}
