package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Engine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class WallStagesTest {
  private static final String BOX =
      "world({ size: [10, 10], edges: 'wall', dt: 0.01 }); field('seen', 7);";

  private static Session open(Engine.Mode mode) {
    return new Session(Engine.Settings.defaults().withMode(mode));
  }

  @ParameterizedTest
  @EnumSource(Engine.Mode.class)
  void qIsTheNearestPointOfEachSurface(Engine.Mode mode) {
    try (Session session = open(mode)) {
      session.run(
          BOX
              + """
              obstacle('block', { min: [4, 4], max: [6, 6], velocity: [1, 2] });
              add({ x: 0.25, y: 0.5 }); add({ x: 5, y: 6.5 }); add({ x: 2, y: 2 });
              const met = [];
              eachPair('look', { walls: true, range: 1 }, (r, p, q) => {
                met.push([p.id, r, q.x, q.y, q.vx, q.vy, q.radius, 1 / q.mass, q.seen]);
              });
              step();
              """);
      assertThat(session.value("met"))
          .hasToString("[[1,0.25,0,0.5,0,0,0,0,7],[1,0.5,0.25,0,0,0,0,0,7],[2,0.5,5,6,1,2,0,0,7]]");
      assertThat(session.warnings).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(Engine.Mode.class)
  void aFloorCarriesTheWeightThatRestsOnIt(Engine.Mode mode) {
    try (Session session = open(mode)) {
      session.run(
          BOX
              + """
              obstacle('floor', { min: [0, 0], max: [10, 2] });
              add({ x: 7, y: 2.7, radius: 0.1 }); add({ x: 6, y: 2.7, radius: 0.1 });
              force('weight', p => { p.fy -= 6; });
              potential('spring', { walls: true, range: 1 }, r => 10 * (1 - r) ** 2);
              move(); step(5);
              """);
      var floor = session.world().obstacles().getFirst();
      assertThat(floor.force()).containsExactly(new double[] {0, -12}, within(1e-8));
      assertThat(floor.torque()).containsExactly(new double[] {-18}, within(1e-8));
      assertThat(floor.impulse()).containsExactly(new double[] {0, -0.6}, within(1e-8));
      assertThat(session.number("measure().potential")).isCloseTo(1.8, within(1e-8));
    }
  }

  @Test
  void anActionThatStopsAParticleGivesTheWallItsMomentum() {
    try (Session session = new Session()) {
      session.run(
          BOX
              + """
              const post = obstacle('post', { center: [5, 5], radius: 1 });
              add({ x: 3.6, y: 5, vx: 2, mass: 3 }); add({ x: 2, y: 0.4, type: 1 });
              eachPair('stop', { walls: true, range: 'contact', of: 0 }, (r, p) => { p.vx = 0; });
              eachPair('splat', { walls: true, range: 'contact', of: 1 }, (r, p) => p.remove());
              step();
              """);
      assertThat(session.value("[post.impulse, world.count]")).hasToString("[[6,0],1]");
    }
  }

  @Test
  void memoryFollowsAcrossSeamsAndEachWallOfACornerHasItsOwn() {
    try (Session session = new Session()) {
      session.run(
          BOX
              + """
              field('side');
              for (let i = 0; i < 10; i++) obstacle('tile' + i, { min: [i, 0], max: [i + 1, 2] });
              const p = add({ x: 5.005, y: 2.5, vx: 1, radius: 0.1 });
              pairForce('age', { walls: true, range: 1, memory: { n: 0 } }, (r, p, q, wall) => {
                if (q.y < p.y) p.seen = ++wall.n; else p.side = ++wall.n;
              });
              move(); step(480);
              """);
      assertThat(session.value("[p.seen, p.side]")).hasToString("[480,81]");
    }
  }

  @Test
  void aNewObstacleActsFromTheFirstHalfKick() {
    try (Session session = new Session()) {
      session.run(
          BOX
              + """
              const p = add({ x: 5, y: 5, radius: 0.1 });
              repel('push', { walls: true, range: 1 }, () => 100);
              move(); step();
              obstacle('post', { center: [3.5, 5], radius: 1 }); step();
              """);
      assertThat(session.number("p.vx")).isEqualTo(1);
    }
  }

  @Test
  void aCentreOnTheSurfaceIsPushedOff() {
    try (Session session = new Session()) {
      session.run(
          BOX
              + "const p = add({ x: 10, y: 5 }); repel('push', { walls: true, range: 1 }, () => 100); move(); step();");
      assertThat(session.number("p.vx")).isCloseTo(-1, within(1e-12));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "repel('s', { walls: true, links: 'l' }, r => 1)|takes links or walls, not both",
        "repel('s', { walls: true, range: 1, with: 1 }, r => 1)|a wall has no type",
        "pairForce('s', { walls: true, range: 1, virial: true }, r => 1)|walls do not count in the pressure",
        "match('s', { walls: true, range: 1 }, r => 1)|walls"
      })
  void mistakesAreNamed(String script, String message) {
    try (Session session = new Session()) {
      assertThatThrownBy(() -> session.run(BOX + script)).hasMessageContaining(message);
    }
  }
}
