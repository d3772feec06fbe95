package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.MoteException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Small scenes in which neighbour searches are known to go wrong. */
class NeighbourCasesTest {
  private final Session session = new Session();

  @AfterEach
  void close() {
    session.close();
  }

  /** For each particle, the neighbours that a pair stage meets. */
  private double[] neighbours(double range) {
    session.run(
        "field('met'); eachPair('meet', { range: %s, reset: { met: 0 } }, (r, p) => { p.met += 1; }); step();"
            .formatted(range));
    return session.world().column(session.world().field("met"));
  }

  @Test
  void cellsOfNegativeCoordinatesRoundDown() {
    session.run("world({ size: [4, 4], cell: 1 }); add({ x: -0.3, y: 1 }); add({ x: 0.2, y: 1 });");
    assertThat(session.world().pairs(0.6)).hasSize(1);
    assertThat(neighbours(0.6)).containsExactly(1, 1);
  }

  @Test
  void aCubicLatticeHas26NeighboursAcrossEveryEdge() {
    session.run(
        "world({ size: [1, 1, 1], edges: 'wrap' }); lattice({ kind: 'cubic', spacing: 0.1 });");
    assertThat(neighbours(0.18)).hasSize(1000).containsOnly(26);
  }

  @Test
  void aBoxOfFewCellsGivesAPairOnce() {
    session.run(
        "world({ size: [14.01, 14.02], edges: 'wrap' }); add({ x: 0, y: 0 }); add({ x: -1, y: 0 });");
    assertThat(session.world().pairs(5)).hasSize(1);
    assertThat(neighbours(5)).containsExactly(1, 1);
  }

  @Test
  void theBoxNeedBeNoMultipleOfTheRange() {
    session.run("world({ size: [105, 105], edges: 'wrap' }); add({ x: 99 }); add({ x: 1 });");
    assertThat(session.number("pairs(10)[0][2]")).isCloseTo(7, within(1e-12));
    assertThat(neighbours(10)).containsExactly(1, 1);
  }

  @Test
  void landingOnAFaceWraps() {
    session.run(
        "world({ size: [12, 10], edges: 'wrap', dt: 1 }); add({ x: 11, y: 9, vx: 3, vy: 1 }); move(); step();");
    assertThat(session.value("[particle(1).x, particle(1).y]")).hasToString("[2,0]");
  }

  @Test
  void aTinyNegativeCoordinateWrapsIntoTheBox() {
    session.run(
        "world({ size: [10, 10], edges: 'wrap', dt: 1 }); add({ x: -1e-17, vy: -1e-17 }); move();");
    assertThat(session.number("particle(1).x")).isNotNegative().isLessThan(10);
    session.run("step()");
    assertThat(session.number("particle(1).y")).isNotNegative().isLessThan(10);
  }

  @Test
  void aMoveByHandIsSeen() {
    session.run("world({ size: [20, 20] }); add({ x: 1 }); add({ x: 15 });");
    assertThat(session.world().pairs(1)).isEmpty();
    assertThat(neighbours(1)).containsExactly(0, 0);
    session.run("particle(2).x = 1.5; step();");
    assertThat(session.world().pairs(1)).hasSize(1);
    assertThat(session.value("[...column('met')]")).hasToString("[1,1]");
  }

  @Test
  void eachStageHasItsOwnRange() {
    session.run(
        """
        world({ size: [10, 10] }); field('short'); field('long');
        add({ x: 1 }); add({ x: 3.5 });
        eachPair('short', { range: 1 }, (r, p) => { p.short += 1; });
        eachPair('long', { range: 3 }, (r, p) => { p.long += 1; });
        step();
        """);
    assertThat(session.value("particles().map(p => [p.short, p.long])"))
        .hasToString("[[0,1],[0,1]]");
  }

  @Test
  void aRangeOfZeroIsRefused() {
    session.run("world({ size: [10, 10] })");
    assertThatThrownBy(() -> session.run("repel('none', { range: 0 }, r => 1)"))
        .isInstanceOf(MoteException.class)
        .hasMessageContaining("range must be above 0");
  }

  @Test
  void theUnitOfLengthDoesNotMatter() {
    String scene =
        "world({ size: [9 * unit, 7 * unit], edges: 'wrap' });"
            + "add(200, p => { p.x = 9 * unit * random(); p.y = 7 * unit * random(); });";
    String ids = "pairs(unit).map(([a, b]) => [a, b])";
    session.run("var unit = 1;" + scene);
    var pairs = session.value(ids);
    double[] counts = neighbours(1);
    session.run("unit = 1e-9;" + scene);
    assertThat(session.value(ids)).isNotEmpty().isEqualTo(pairs);
    assertThat(neighbours(1e-9)).isEqualTo(counts);
  }

  @Test
  void aRangeOfManyCellsLosesNoPair() {
    session.run(
        """
        world({ size: [20, 15], cell: 1 });
        add(150, p => { p.x = 20 * random(); p.y = 15 * random(); });
        const all = particles().map(p => ({ ...p }));
        const close = all.map(p => all.filter(q => q !== p && Math.hypot(p.x - q.x, p.y - q.y) < 3.5).length);
        """);
    neighbours(3.5);
    assertThat(session.value("[...column('met')]")).isEqualTo(session.value("close"));
    assertThat(2.0 * session.world().pairs(3.5).size())
        .isEqualTo(session.number("close.reduce((a, b) => a + b)"));
  }
}
