package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Engine;
import dev.mote.kernel.cpu.ForcedVector;
import dev.mote.kernel.cpu.PairMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class BuildingBlockBitsTest {
  private static final String SCENE =
      """
      world({ size: [70, 70], edges: ['wrap', 'wall'] });
      lattice({ kind: 'square', spacing: 1 }, (p, i) => {
        p.radius = i % 1000 === 500 ? 2 : 0.4 + 0.2 * random();
        if (i % 70 > 0 && i % 3 > 0) link('chains', particle(p.id - 1), p);
      });
      thermalize(3);
      const rock = obstacle('rock', { center: [30, 30], radius: 3, friction: 0.3, velocity: [5, 0] });
      repel('touch', { range: 'contact' }, (r, p, q) => 50 * (p.radius + q.radius - r));
      potential('spring', { links: 'chains' }, (r, p, q, bond) => 20 * (r - bond.rest) ** 2);
      move();
      eachPair('snap', { links: 'chains' }, (r, p, q, bond) => { if (r > 1.4) bond.remove(); });
      match('merge', { range: 0.8, where: () => random() < 0.05 }, (r, p, q) => {
        if (p.id > q.id) p.remove(); else p.mass += q.mass;
      });
      step(25);
      """;

  private static String outcome(Engine.Settings settings) {
    try (Session session = new Session(settings)) {
      session.run(SCENE);
      assertThat(session.warnings).isEmpty();
      assertThat(session.world().count()).isLessThan(4900);
      assertThat(session.number("total(p => p.mass)")).isEqualTo(4900);
      return session
          .value(
              "[hash(), rock.impulse, links('chains').length, measure().energy, total(p => p.vx)]")
          .toString();
    }
  }

  @Test
  void allBlocksTogetherGiveOneResultOnAnyThreadsAndKernels() {
    Engine.Settings settings = Engine.Settings.defaults();
    String reference = outcome(settings.withThreads(1).withMode(Engine.Mode.SCALAR));
    // Lane lists are the one traversal that has code of its own for contacts.
    try (ForcedVector forced = ForcedVector.open(PairMode.PER_LANE)) {
      assertThat(outcome(settings.withThreads(5))).isEqualTo(reference);
      assertThat(forced.pairCalls()).as("vector calls with pairs").isPositive();
    }
  }
}
