package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Engine;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Contacts, links, match, obstacles and totals from scripts, compiled and interpreted. */
@ParameterizedClass
@EnumSource(names = {"VECTOR", "INTERPRET"})
class BuildingBlocksTest {
  @Parameter Engine.Mode mode;

  private Session session;

  private void start(String script) {
    session = new Session(Engine.Settings.defaults().withMode(mode));
    session.run(script);
  }

  @AfterEach
  void closeWithNoWarning() {
    List<String> warnings = session.warnings;
    session.close();
    assertThat(warnings).isEmpty();
  }

  private void assertNumbers(String expression, double... expected) {
    double[] actual = new double[session.value(expression).size()];
    Arrays.setAll(actual, i -> session.value(expression).get(i).asDouble());
    assertThat(actual).containsExactly(expected, within(1e-7));
  }

  @Test
  void aSpringAcrossAWrappedEdgeCountsInEnergyAndVirial() {
    start(
        """
        world({ size: [10, 10, 10], edges: 'wrap' });
        const a = add({ z: 9 }), b = add({ z: 2 });
        link('springs', a, b, { rest: 1, k: 4 });
        potential('hooke', { links: 'springs' }, (r, p, q, { k, rest }) => k * (r - rest) ** 2 / 2);
        field('toward');
        eachPair('look', { links: 'springs' }, (r, p, q) => { p.toward = q.z - p.z; });
        move();
        """);
    assertNumbers("[measure().potential, measure().virial]", 8, -24);
    session.run("step()");
    assertNumbers("[a.toward, b.toward, a.fz + b.fz, Math.round(a.fz)]", 3, -3, 0, 8);
  }

  @Test
  void aLinkGoesWithItsParticleOrWhenItBreaksAndComesBackWithAFailedStep() {
    start(
        """
        world({ size: [20, 20] });
        add(5, (p, i) => { p.x = i * i; if (i > 0) link('rope', particle(i), p); });
        eachPair('snap', { links: 'rope' }, (r, p, q, bond) => { if (bond.rest === 5) bond.remove(); });
        cull('first', p => p.id === 1);
        let fail = true;
        every('trap', 1, () => { if (fail) { link('rope', particle(2), particle(5)); throw new Error('sprung'); } });
        """);
    assertThatThrownBy(() -> session.run("step()")).hasMessageContaining("sprung");
    assertNumbers("links('rope').map(l => l.rest)", 1, 3, 5, 7);
    session.run("fail = false; step(2);");
    assertNumbers("links('rope').flatMap(l => [l.a.id, l.b.id])", 2, 3, 4, 5);
    assertThatThrownBy(() -> session.run("link('rope', particle(2), particle(2))"))
        .hasMessageContaining("to itself");
    assertThatThrownBy(() ->
            session.run("repel('x', { links: 'rope' }, (r, p, q, l) => l.rset); move(); step();"))
        .hasMessageContaining("did you mean 'rest'");
  }

  @Test
  void matchTakesTheNearestFirstAndTiesByIds() {
    start(
        """
        world({ size: [20, 20], edges: 'wrap' });
        field('partner');
        [[1, 1], [1.5, 0], [1.7, 1], [0.2, 0], [9, 1], [8.5, 0], [9.5, 0], [19.9, 0]].forEach(([x, type]) => add({ x, type }));
        match('meet', { range: 1, where: (r, p, q) => p.type > q.type }, (r, p, q) => { p.partner = q.id; });
        step();
        """);
    assertNumbers("[...column('partner')]", 4, 3, 2, 1, 6, 5, 0, 0);
  }

  @Test
  void aContactPotentialIsShiftedAtEachPairsOwnRange() {
    start(
        """
        world({ size: [20, 20] });
        add({ radius: 3 }); add({ x: 3, radius: 1 }); add({ x: 4.5, radius: 0.5 });
        potential('soft', { range: 'contact', shift: true }, r => -r);
        """);
    assertNumbers("[measure().potential, total(p => p.radius), total(p => p.x > 1)]", 1, 4.5, 2);
    assertThatThrownBy(() -> session.run("total(p => p.x = 1)"))
        .hasMessageContaining("total failed", "cannot write x");
  }

  @Test
  void aFastParticleBouncesOffEachShapeAndTheObstacleTakesItsMomentum() {
    start("");
    for (String shape :
        List.of(
            "from: [5, -1], to: [5, 1]",
            "min: [5, -1], max: [5.001, 1]",
            "center: [6, 0], radius: 1")) {
      session.run(
          "world({ size: [10, 10] }); var p = add({ x: 1, vx: 1000, mass: 2 }); move();"
              + "var wall = obstacle('wall', { bounce: 0.5, %s }); step();".formatted(shape));
      assertNumbers("[p.x, p.vx, ...wall.impulse]", 4.5 - 6.5 / 2, -500, 3000, 0);
    }
    assertThatThrownBy(() -> session.run("obstacle('flat', { min: [1, 1], max: [2, 1] })"))
        .hasMessageContaining("no extent");
  }

  @Test
  void aMovingBlockStrikesAcrossAWrappedEdgeAndRollsBack() {
    start(
        """
        world({ size: [10, 10, 10], edges: 'wrap', dt: 1 });
        const p = add({ x: 1, y: 5, z: 5 });
        const ram = obstacle('ram', { min: [8, 4, 4], max: [9.5, 6, 6], velocity: [2, 0, 0] });
        move();
        every('trap', 1, () => { throw new Error('sprung'); });
        """);
    assertThatThrownBy(() -> session.run("step()")).hasMessageContaining("sprung");
    assertNumbers("[p.x, ram.min[0], ram.impulse[0]]", 1, 8, 0);
    session.run("stage('trap').remove(); step();");
    assertNumbers("[p.x, p.vx, ram.min[0], ram.impulse[0]]", 3, 4, 10, -4);
  }

  @Test
  void frictionStopsASliderAfterCoulombsDistance() {
    start(
        """
        world({ size: [20, 10], dt: 0.001 });
        const p = add({ x: 1, y: 1.5, vx: 2 });
        obstacle('floor', { min: [0, 0], max: [20, 1], bounce: 0, friction: 0.5 });
        force('gravity', p => { p.fy -= 10; });
        move();
        step(1000);
        """);
    assertThat(session.number("p.x")).isCloseTo(1 + 2 * 2 / (2 * 0.5 * 10), within(0.005));
    assertNumbers("[p.y, p.vx]", 1.5, 0);
  }
}
