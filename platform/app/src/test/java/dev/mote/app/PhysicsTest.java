package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mote.api.Measurement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Published values, conservation laws and the integrators' orders. */
class PhysicsTest {
  private final Session session = new Session();

  @AfterEach
  void close() {
    session.close();
  }

  /**
   * NIST's Lennard-Jones reference configurations; digits past its five are from all-pairs sums.
   */
  @ParameterizedTest
  @CsvSource({
    "1, 3, 35677, -4351.540195, -568.665465",
    "1, 4, 85488, -4467.495725, -1263.883372",
    "4, 3, 129, -16.790321, -46.249197",
    "4, 4, 249, -17.060453, -47.868828"
  })
  void nistConfigurations(int number, int range, int pairs, double potential, double virial)
      throws IOException {
    Path file =
        Session.CHECKOUT.resolveSibling(
            "shared/data/nist/lj_sample_config_periodic" + number + ".txt");
    assumeTrue(Files.exists(file), "NIST's configuration is not at " + file);
    session.engine.parameters().override("text", Files.readString(file));
    session.run(
        """
        const [size, , ...atoms] = param('text', '').trim().split('\\n').map(line => line.trim().split(/ +/).map(Number));
        world({ size, origin: size.map(side => -side / 2), edges: 'wrap' });
        for (const [, x, y, z] of atoms) add({ x, y, z });
        potential('lj', { range: %s }, r => 4 * (r ** -12 - r ** -6));
        """
            .formatted(range));
    assertThat(session.world().pairs(range)).hasSize(pairs);
    assertThat(session.world().measure().potential()).isCloseTo(potential, within(1e-6));
    assertThat(session.world().measure().virial()).isCloseTo(virial, within(1e-6));
  }

  private void startSmallLj3d() {
    session.engine.parameters().override("size", "5");
    session.host.evaluate(Session.CHECKOUT.resolve("platform/bench/inputs/lj3d.js"));
  }

  @Test
  void theLatticeEnergyOfLj3d() {
    startSmallLj3d();
    assertThat(session.world().count()).isEqualTo(500);
    assertThat(session.world().measure().potential() / 500).isCloseTo(-6.7733681, within(1e-7));
  }

  @Test
  void verletConservesEnergyAndMomentum() {
    startSmallLj3d();
    // Unshifted, the energy would jump whenever a pair crosses the range.
    session.run(
        "potential('lj', { range: 2.5, shift: true }, r => 4 * (r ** -12 - r ** -6)); step(100);");
    double energy = session.world().measure().energy();
    for (int sample = 0; sample < 10; sample++) {
      session.host.step(100);
      Measurement now = session.world().measure();
      assertThat(now.energy() / 500).isCloseTo(energy / 500, within(1e-3));
      assertThat(now.momentum()).allSatisfy(sum -> assertThat(sum).isCloseTo(0, within(1e-10)));
    }
    assertThat(session.world().measure().temperature()).isBetween(0.6, 0.8);
  }

  @ParameterizedTest
  @CsvSource({"euler, 1", "verlet, 2", "heun, 2"})
  void integratorsConvergeAtTheirOrder(String integrator, double order) {
    double halving = oscillatorError(integrator, 100) / oscillatorError(integrator, 200);
    assertThat(Math.log(halving) / Math.log(2)).isCloseTo(order, within(0.05));
  }

  /** The distance in phase space from x = cos 2t, at t = 1. */
  private double oscillatorError(String integrator, int steps) {
    session.run(
        """
        world({ size: [4, 4], integrator: '%s', dt: 1 / %s });
        add({ x: 1, mass: 2 });
        force('spring', p => { p.fx -= 8 * p.x; });
        move();
        """
            .formatted(integrator, steps));
    session.host.step(steps);
    return session.number(
        "Math.hypot(particle(1).x - Math.cos(2), particle(1).vx / 2 + Math.sin(2))");
  }
}
