package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Queries from scripts, in the scenes where they are known to go wrong. */
class QueryCasesTest {
  private final Session session = new Session();

  @AfterEach
  void close() {
    session.close();
  }

  private String ids(String query) {
    return session.value(query + ".map(p => p.id)").toString();
  }

  @Test
  void findsAParticleAtANegativeCoordinate() {
    session.run("world({ size: [4, 4], cell: 1 }); add({ x: -0.3, y: 1 });");
    assertThat(ids("near([0.2, 1], 0.6)")).isEqualTo("[1]");
  }

  @Test
  void aRadiusAsLargeAsAWrappedBoxGivesEachOtherParticleOnce() {
    session.run(
        "world({ size: [100, 100], edges: 'wrap' }); add(3, (p, i) => { p.x = 5 + 45 * i; });");
    assertThat(ids("near(particle(1), 100)")).isEqualTo("[3,2]");
    assertThat(ids("nearest(particle(1), { count: Infinity })")).isEqualTo("[3,2]");
    assertThat(ids("nearest(particle(1), { where: q => q.id < 3 })")).isEqualTo("[2]");
    assertThat(ids("within([-10, -1], [50, 1])")).isEqualTo("[1]");
  }

  @Test
  void aSecondQuerySeesAMoveByHand() {
    session.run("world({ size: [9, 9] }); const p = add({ x: 1, y: 1 });");
    assertThat(ids("near([5, 5], 1)")).isEqualTo("[]");
    session.run("p.x = p.y = 5;");
    assertThat(session.value("near([5, 5], 1)[0] === p").asBoolean()).isTrue();
  }

  @Test
  void aRayGivesTheFirstSphereOrNothing() {
    session.run("world({ size: [9, 9], edges: 'wrap' }); add({ x: 4, radius: 1 }); add({ x: 7 });");
    assertThat(session.number("raycast([0, 0], [9, 0]).distance")).isEqualTo(3);
    assertThat(session.number("raycast([4.5, 0], [1, 0]).distance")).isZero();
    assertThat(session.number("raycast(particle(1), [1, 0]).particle.id")).isEqualTo(2);
    assertThat(session.value("raycast([8, 0], [1, 0]) === undefined").asBoolean()).isTrue();
    assertThatThrownBy(() -> session.run("raycast([0, 0], [0, 0])"))
        .hasMessageContaining("direction");
    assertThatThrownBy(() -> session.run("nearest([0, 0], { where: q => q.tipe })"))
        .hasMessageContaining("'type'");
  }

  @Test
  void queryingChangesNoBitOfARun() {
    String scene =
        """
        world({ size: [20, 20], edges: 'wrap' }); lattice({ kind: 'square', spacing: 1 }); thermalize(2);
        repel('soft', { range: 1.2 }, r => 50 * (1.2 - r)); move();
        """;
    session.run(scene + "step(40);");
    String quiet = session.world().hash();
    session.run(
        scene + "every('ask', 1, () => { near([3, 3], 4); raycast([0, 0], [1, 1]); }); step(40);");
    assertThat(session.world().hash()).isEqualTo(quiet);
  }
}
