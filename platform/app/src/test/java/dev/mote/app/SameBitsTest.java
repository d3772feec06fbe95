package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Engine;
import dev.mote.api.Engine.Mode;
import dev.mote.api.Measurement;
import dev.mote.kernel.cpu.ForcedVector;
import dev.mote.kernel.cpu.PairMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Isolated
class SameBitsTest {
  /** Large enough to be shared among threads. */
  private static final String BIRTHS_DEATHS_AND_NOISE =
      """
      world({ size: [90, 90], edges: ['wrap', 'wall'] });
      lattice({ kind: 'square', spacing: 0.9 }); thermalize(1);
      spawn('rain', { perStep: 35.5 }, p => { p.x = 90 * random(); p.y = 90 * random(); });
      each('split', p => { if (random() < 0.02) add({ x: p.x + 0.3, y: p.y, vx: gaussian() }); });
      repel('contact', { range: 1 }, r => 50 * (1 - r));
      potential('well', { range: 1.5 }, r => -Math.exp(-r * r));
      pairForce('jostle', { range: 1 }, (r, p, q) => { p.fx += (p.x - q.x) * gaussian(); });
      force('bath', p => { p.fx += gaussian() - p.vx; p.fy += gaussian() - p.vy; });
      move();
      cull('decay', () => random() < 0.02);
      step(4);
      """;

  private record State(String hash, double energy, double pressure) {}

  private static final State SCALAR = run(1, Mode.SCALAR);

  @Test
  void threadsGiveOneResultWhileTheTwinsTakeTurns() {
    assertThat(run(5, Mode.VECTOR)).isEqualTo(SCALAR);
  }

  @ParameterizedTest
  @CsvSource({"1, SHARED", "2, PACKED", "5, PER_LANE"})
  void eachFormOfVectorCodeGivesTheScalarResult(int threads, PairMode way) {
    try (ForcedVector forced = ForcedVector.open(way)) {
      assertThat(run(threads, Mode.VECTOR)).isEqualTo(SCALAR);
      assertThat(forced.particleCalls()).as("vector calls without pairs").isPositive();
      assertThat(forced.pairCalls()).as("vector calls with pairs").isPositive();
    }
  }

  @Test
  void aTiltedBoxThatIsDeformedAndFlipped() {
    SameOutcome.assertEverywhere(
        """
        world({ size: [12, 10, 10], tilt: [5.9, -5.9, 4.9], edges: ['wrap', 'wrap', 'wall'] });
        lattice({ kind: 'cubic', spacing: 1 }); thermalize(1);
        repel('contact', { range: 1.2 }, r => 50 * (1.2 - r));
        force('pull', p => { p.fx += offset(p, [1, 1, 1])[0]; });
        move();
        every('work', 1, () => {
          const [xy, xz, yz] = world.tilt;
          deform({ size: world.size.map(side => side * 0.999), tilt: [xy + 0.02, xz - 0.03, yz + 0.01], flip: true });
        });
        step(12);
        """,
        "[hash(), world.tilt, measure().pressure]");
  }

  private static State run(int threads, Mode mode) {
    try (Session session =
        new Session(Engine.Settings.defaults().withThreads(threads).withMode(mode))) {
      session.run(BIRTHS_DEATHS_AND_NOISE);
      Measurement totals = session.world().measure();
      double lastId = session.number("column('id').at(-1)");
      assertThat(lastId).as("births").isGreaterThan(10_500);
      assertThat((double) totals.count()).as("deaths").isBetween(8000.0, lastId - 500);
      assertThat(session.warnings).isEmpty();
      return new State(session.world().hash(), totals.energy(), totals.pressure());
    }
  }
}
