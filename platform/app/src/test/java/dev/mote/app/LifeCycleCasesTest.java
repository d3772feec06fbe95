package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Births, deaths and forces in small scenes with known answers. */
class LifeCycleCasesTest {
  private static final String GAS =
      """
      world({ size: [12, 12], edges: 'wrap' });
      lattice({ kind: 'square', spacing: 1 }); thermalize(2);
      potential('soft', { range: 1.2 }, r => 30 * (1.2 - r) ** 2);
      force('noise', p => { p.fx += gaussian(); });
      move();
      """;

  private final Session session = new Session();

  @AfterEach
  void close() {
    session.close();
  }

  @Test
  void aStageDoesNotVisitItsOwnChildren() {
    session.run(
        "world({ size: [4, 4] }); add({ x: 1 }); each('split', p => { add({ x: p.x }); }); step(2);");
    assertThat(session.world().count()).isEqualTo(4);
  }

  @Test
  void aNewParticleInheritsNothingFromADeadOne() {
    session.run(
        """
        world({ size: [4, 4] }); field('charge', 3); add({ charge: 9 });
        cull('charged', p => p.charge > 5);
        spawn('fresh', { perStep: 1 }, p => { p.x = 1; });
        step();
        """);
    assertThat(session.value("particles().map(p => [p.id, p.charge])")).hasToString("[[2,3]]");
  }

  @Test
  void twoParticlesAtOnePointFeelNoForce() {
    session.run(
        """
        world({ size: [4, 4] }); add(2, p => { p.x = p.y = 1; });
        potential('cone', { range: 1 }, r => r); move(); step();
        """);
    assertThat(session.value("particles().map(p => [p.fx, p.fy, p.x])"))
        .hasToString("[[0,0,1],[0,0,1]]");
  }

  /** The restitution is exp(-πζ / √(1 - ζ²)), with ζ = c / 2√(km) and m the reduced mass. */
  @ParameterizedTest
  @CsvSource({"1, 30.4698", "3, 37.3177"})
  void aSpringAndDashpotHalveTheClosingSpeed(double mass, double damping) {
    session.run(
        """
        world({ size: [10, 10], dt: 1e-5, integrator: 'heun' });
        const a = add({ x: 4, vx: 0.5 }), b = add({ x: 5.001, vx: -0.5, mass: %s });
        pairForce('contact', { range: 1 }, (r, p, q) => {
          const normal = (p.x - q.x) / r;
          p.fx += normal * (1e4 * (1 - r) - %s * (p.vx - q.vx) * normal);
        });
        move(); step(4000);
        """
            .formatted(mass, damping));
    assertThat(session.number("b.x - a.x")).isGreaterThan(1);
    assertThat(session.number("b.vx - a.vx")).isCloseTo(0.5, within(1e-3));
  }

  @Test
  void measuringTwiceGivesTheSame() {
    session.run(GAS + "step(20);");
    assertThat(session.world().measure()).isEqualTo(session.world().measure());
    assertThat(session.world().measure().potential()).isPositive();
  }

  @Test
  void inspectingARunDoesNotChangeIt() {
    session.run(GAS + "step(60);");
    String undisturbed = session.world().hash();
    session.run(
        GAS
            + "for (let i = 0; i < 60; i++) { measure(); pairs(2); hash(); particle(5).x; column('vx'); stages(); step(); }");
    assertThat(session.world().hash()).isEqualTo(undisturbed);
  }
}
