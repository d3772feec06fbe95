package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.PlainStages;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.core.parallel.Ranks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Potentials of angles, of dihedral angles and of one body. */
class AnglesTest {
  private static final Engine.Settings ONE = Engine.Settings.defaults().withThreads(1);

  /** With infinite masses nothing moves, so a step only finds the forces. */
  private static final String TOOLS =
      """
      const axes = ['x', 'y', 'z'].slice(0, world.size.length);
      function forces() { step(1); return particles().flatMap(p => axes.map(a => p['f' + a])); }
      function slope(change) {
        const h = 1e-5;
        change(h); const up = measure().potential; change(-2 * h); const down = measure().potential; change(h);
        return (up - down) / (2 * h);
      }
      const differences = () => particles().flatMap(p => axes.map(a => -slope(h => { p[a] += h; })));
      const worst = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
      function chain(...points) {
        const ends = points.map(([x, y, z = 0]) => add({ x, y, z, mass: Infinity }));
        return link(ends.length === 3 ? 'angles' : 'dihedrals', ...ends);
      }
      move();
      """;

  /** A random walk of 8 steps that crosses the faces of a wrapped box. */
  private static final String WALK =
      """
      let at = [0.2, 0.2, 0.2];
      for (let i = 1; i <= 8; i++) {
        const way = axes.map(() => gaussian()), length = Math.hypot(...way) / (0.7 + 0.6 * random());
        at = way.map((along, axis) => at[axis] + along / length);
        add({ x: at[0], y: at[1], z: at[2] ?? 0, mass: Infinity, type: i % 2 });
        const last = n => Array.from({ length: n }, (_, k) => particle(i - n + 1 + k));
        if (i >= 3) link('angles', ...last(3), { type: i % 2, rest: 2 });
        if (i >= 4 && axes.length === 3) link('dihedrals', ...last(4), { phase: i });
      }
      const k = [3, 5];
      potential('bend', { angles: 'angles' }, (theta, link) => k[link.type] * (theta - link.rest) ** 2);
      if (axes.length === 3) potential('twist', { dihedrals: 'dihedrals' }, (phi, link) => 1 + Math.cos(3 * phi - link.phase));
      """;

  private static Session scene(Engine.Mode mode, String world, String script) {
    Session session = new Session(ONE.withMode(mode));
    session.run("world(" + world + ");\n" + TOOLS + script);
    return session;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "VECTOR | size: [6, 7, 8]",
        "SCALAR | size: [6, 7]",
        "INTERPRET | size: [6, 7, 8]",
        "VECTOR | size: [6, 7, 8], tilt: [2, -1, 3]"
      })
  void forcesAreTheSlopesOfTheEnergy(Engine.Mode mode, String box) {
    String trap =
        "potential('trap', { of: 1 }, p => Math.sin(p.y) * distance(p, axes.map(() => 1)) ** 2);";
    try (Session session = scene(mode, "{ edges: 'wrap', " + box + " }", WALK + trap)) {
      assertThat(session.number("worst(forces(), differences())")).isLessThan(1e-6);
      assertThat(session.number("Math.max(...forces())")).isGreaterThan(1);
      assertThat(session.warnings).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"VECTOR", "INTERPRET"})
  void thePressureTensorIsTheSumOfPositionTimesForce(Engine.Mode mode) {
    try (Session session = scene(mode, "{ size: [50, 50, 50] }", WALK)) {
      session.run(
          """
          step(1);
          const sums = axes.flatMap(a => axes.map(b => total(p => p[a] * p['f' + b])));
          potential('trap', p => p.x ** 2);
          """);
      assertThat(
              session.number("worst(measure().pressureTensor.flat().map(v => v * 50 ** 3), sums)"))
          .isLessThan(1e-8);
      assertThat(session.number("Math.max(...sums)")).isGreaterThan(1);
      List<double[]> inPass = new ArrayList<>();
      session
          .world()
          .define(
              StageSpec.of(StageKind.EACH, "probe"),
              new Rule.OverColumns(columns -> inPass.add(columns.virialByAxis())));
      // The first step asks for the virial, and the next has it from the force pass.
      session.run("step(2)");
      for (int axis = 0; axis < 3; axis++) {
        assertThat(inPass.getLast()[axis])
            .isCloseTo(session.number("sums[" + 4 * axis + "]"), within(1e-8));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"VECTOR", "INTERPRET"})
  void theAnglesAreRightAllRoundTheCircle(Engine.Mode mode) {
    try (Session session =
        scene(
            mode,
            "{ size: [9, 9, 9] }",
            """
            for (let i = -49; i <= 50; i++) {
              const turn = i * Math.PI / 50, c = Math.cos(turn), s = Math.sin(turn);
              chain([1, 0, 0], [0, 0, 0], [2 * c, 0, 2 * s]).exact = Math.abs(turn);
              chain([1, 0, -1], [0, 0, 0], [0, 0, 2], [c, s, 3]).exact = turn;
            }
            const error = (angle, link) => Math.abs(angle - link.exact) + Math.abs(link.rest - link.exact) > 2e-15 ? 1 : 0;
            potential('bend', { angles: 'angles' }, error);
            potential('twist', { dihedrals: 'dihedrals' }, (phi, link) => error(phi, link) + 1000);
            """)) {
      assertThat(session.number("measure().potential")).isEqualTo(100 * 1000);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"VECTOR", "INTERPRET"})
  void straightFlatAndCoincidentEndsGiveTheRightForces(Engine.Mode mode) {
    try (Session session =
        scene(
            mode,
            "{ size: [9, 9, 9] }",
            """
            potential('bend', { angles: 'angles' }, theta => (theta - 2) ** 2);
            potential('twist', { dihedrals: 'dihedrals' }, phi => Math.sin(phi));
            potential('tether', { of: 1 }, p => distance(p, [1, 2, 3]) ** 2 + Math.hypot(p.x - 1, p.y - 2) ** 2);
            add({ x: 1, y: 2, z: 3, type: 1, mass: Infinity });
            chain([0.1, 0.2, 0.3], [0.4, 0.8, 1.2], [0.7, 1.4, 2.1]);
            chain([1, 1, 1], [1, 1, 1], [2, 1, 1]);
            chain([0.1, 0.2, 0.3], [0.4, 0.8, 1.2], [0.7, 1.4, 2.1], [3, 1, 2]);
            chain([0, 1, 0], [1, 1, 1], [1, 1, 1], [2, 1, 0]);
            """)) {
      assertThat(session.number("Math.max(...forces().map(Math.abs))")).isLessThan(1e-12);
      assertThat(session.number("measure().potential"))
          .isCloseTo(Math.pow(Math.PI - 2, 2) + 4, within(1e-12));
      session.run(
          """
          const almost = chain([1, 0, 0], [2, 0, 0], [3, 1e-9, 0]);
          const cis = chain([1, 0, 0], [0, 0, 0], [0, 0, 1], [1, 0, 1]), trans = chain([1, 0, 0], [0, 0, 0], [0, 0, 1], [-1, 0, 1]);
          step(1);
          """);
      assertThat(session.number("almost.ends[2].fy")).isCloseTo(2 * (Math.PI - 2), within(1e-8));
      assertThat(session.number("cis.ends[3].fy")).isCloseTo(-1, within(1e-9));
      assertThat(session.number("trans.ends[3].fy")).isCloseTo(-1, within(1e-9));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "link('l', add({ x: 1 }), add({ x: 7 }), { rest: 6 }); potential('s', { links: 'l' }, r => r)",
        "link('l', add({ x: 1 }), add({ x: 2, vx: 9 })); repel('s', { links: 'l' }, r => 0)",
        "link('l', add({ y: 1 }), add({ x: 1 }), add({ x: 2, vx: 9 })); potential('s', { angles: 'l' }, a => 0)"
      })
  void aLinkThatReachesHalfTheBoxGetsOneWarning(String script) {
    try (Session session =
        scene(Engine.Mode.VECTOR, "{ size: [10, 10], edges: 'wrap', dt: 0.01 }", script)) {
      session.run("step(60); measure(); measure()");
      assertThat(session.warnings)
          .singleElement()
          .asString()
          .contains("a link of 'l' is close to half the wrapped box");
    }
  }

  @Test
  void theForcesFollowRemovalsAndFailedSteps() {
    try (Session session = scene(Engine.Mode.VECTOR, "{ size: [6, 7, 8] }", WALK)) {
      session.run(
          "const before = forces(); cull('gone', { before: 'move' }, p => p.id === 4); every('fail', 1, () => { throw 'no'; })");
      assertThatThrownBy(() -> session.run("step(1)")).hasMessageContaining("'fail'");
      session.run("stage('fail').remove(); stage('gone').enabled = false");
      assertThat(session.number("worst(forces(), before)")).isZero();
      session.run("stage('gone').enabled = true; step(1); links('angles')[0].rest = 1");
      assertThat(session.number("links('angles').length + links('dihedrals').length"))
          .isEqualTo(3 + 1);
      assertThat(session.number("worst(forces(), differences())")).isLessThan(1e-6);
    }
  }

  @Test
  void mistakesAreNamed() {
    try (Session session = scene(Engine.Mode.VECTOR, "{ size: [6, 7, 8] }", WALK)) {
      Map.of(
              "potential('bad', { angles: 'dihedrals' }, a => a)",
                  "holds links of 4 particles, not of 3",
              "repel('bad', { links: 'angles' }, r => r)", "holds links of 3 particles, not of 2",
              "potential('bad', { angles: 'angles', range: 1 }, a => a)", "cannot take 'range'",
              "potential('bad', { angles: 'angles' }, (a, link) => link.typ)",
                  "on the link of particles 1, 2 and 3: unknown link number 'typ'",
              "potential('bad', { angles: 'angles' }, (a, link) => link.remove())",
                  "cannot break a link",
              "potential('bad', (r, p, q) => r)", "needs the option 'range'",
              "potential('bad', r => r ** -12)", "is given the particle p, and not r",
              "potential('bad', p => p.fx = 1)", "cannot write fx")
          .forEach((script, message) ->
              assertThatThrownBy(() -> session.run(script + "; step(1)"))
                  .as(script)
                  .hasMessageContaining(message));
    }
  }

  @Test
  void aPotentialThatQueriesIsInterpretedAndRight() {
    try (Session session =
        scene(
            Engine.Mode.VECTOR,
            "{ size: [9, 9] }",
            """
            add({ x: 1, mass: Infinity }); add({ x: 4, y: 4, type: 1, mass: Infinity });
            potential('seek', { of: 1 }, p => distance(p, nearest(p)[0]) ** 2);
            """)) {
      assertThat(session.number("worst(forces(), [0, 0, -6, -8])")).isLessThan(1e-7);
      assertThat(session.warnings).singleElement().asString().contains("runs interpreted");
    }
  }

  @Test
  void javaGivesTheForcesOfAScript() {
    try (Session session =
        scene(
            Engine.Mode.VECTOR,
            "{ size: [6, 7, 8] }",
            WALK + "potential('trap', p => p.x * p.z); const scripted = forces();")) {
      World world = session.world();
      world.anglePotential(
          "bend",
          "angles",
          (theta, link) -> theta.sub(2).mul(theta.sub(2)).mul(link.get("type").mul(2).add(3)));
      world.dihedralPotential(
          "twist", "dihedrals", (phi, link) -> phi.mul(3).sub(link.get("phase")).cos());
      world.potential("trap", p -> p.get(Field.X).mul(p.get(Field.Z)));
      assertThat(session.number("worst(forces(), scripted)")).isLessThan(1e-12);
      PlainStages plain = world.plain();
      plain.anglePotential(
          "bend",
          "angles",
          (theta, link) -> (3 + 2 * link.get("type")) * (theta - 2) * (theta - 2));
      plain.dihedralPotential(
          "twist", "dihedrals", (phi, link) -> Math.cos(3 * phi - link.get("phase")));
      plain.potential("trap", p -> p.get(Field.X) * p.get(Field.Z));
      assertThat(session.number("worst(forces(), scripted)")).isLessThan(1e-7);
    }
  }

  @Test
  void theGallerysMeltPartsItsBeadsAndKeepsItsStiffness() {
    try (Session session = new Session(ONE).withBundledPlugins()) {
      session.engine.parameters().override("chains", "20");
      session.engine.parameters().override("beads", "15");
      session.host.evaluate(Session.CHECKOUT.resolve("scripts/polymer.js"));
      session.host.step(1500);
      assertThat(session.number("pairs(0.8).length")).isZero();
      assertThat(session.number("measure().temperature")).isCloseTo(1, within(0.15));
      // The mean of 1 + cos θ is 1 − coth κ + 1/κ for a free chain, and a little less in a melt.
      session.run("stage('beads').remove(); stage('fene').remove()");
      assertThat(session.number("measure().potential / 3 / links('angles').length"))
          .isCloseTo(0.33, within(0.07));
      assertThat(session.warnings).isEmpty();
    }
  }

  private static String outcome(int side, Engine.Settings settings, Ranks ranks) {
    try (Session session = new Session(settings, ranks)) {
      session
          .engine
          .team()
          .together(() ->
              session.run(
                  """
                  world({ size: Array(3).fill(%d), edges: 'wrap', dt: 0.004, tilt: [0.5, 0, -0.5] });
                  lattice({ kind: 'cubic', spacing: 1 }, p => { p.y += 0.4 * random(); p.z += 0.4 * random(); });
                  const all = particles();
                  for (let i = 0; i + 3 < all.length; i++) {
                    link('angles', ...all.slice(i, i + 3));
                    if (i %% 5 === 0) link('dihedrals', ...all.slice(i, i + 4));
                  }
                  thermalize(8);
                  repel('soft', { range: 1 }, r => 10 * (1 - r));
                  potential('bend', { angles: 'angles' }, (theta, link) => (theta - link.rest) ** 2);
                  potential('twist', { dihedrals: 'dihedrals' }, phi => 0.1 * Math.cos(phi));
                  potential('wave', p => Math.sin(p.x));
                  move();
                  cull('decay', () => random() < 0.001);
                  step(8);
                  print(hash(), JSON.stringify([measure().potential, measure().pressureTensor]), links('angles').length);
                  """
                      .formatted(side)));
      assertThat(session.warnings).isEmpty();
      return session.printed() + session.world().hash();
    }
  }

  @Test
  @Tag("hard-use")
  void threadsGiveTheSameBits() {
    // It takes some 4,100 links for threads to share them.
    assertThat(outcome(17, ONE.withThreads(3), null)).isEqualTo(outcome(17, ONE, null));
  }

  @Test
  void ranksAndScalarKernelsGiveTheSameBits() {
    String alone = outcome(9, ONE.withMode(Engine.Mode.SCALAR), null);
    assertThat(ThreadRanks.run(3, ranks -> outcome(9, ONE, ranks))).containsOnly(alone);
  }
}
