package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** The gallery's strategy game and its sheet of springs. */
class SkirmishAndClothTest {
  private static final String LEAST_CLEARANCE =
      """
      Math.min(...particles().filter(isUnit).flatMap(p =>
        circles.map(rock => Math.hypot(p.x - rock.x, p.y - rock.y) - rock.radius - p.radius)))
      """;

  @Test
  void aShotPassesAFriendAndHitsOneOfTwoEnemiesInReach() {
    try (Session session = open("skirmish", Map.of("count", "200", "pace", "0"))) {
      session.run(
          """
          particles().forEach(p => p.remove());
          stage('separate').enabled = false;
          const units = [[BLUE, 3, 2], [ORANGE, 5, 2.1], [ORANGE, 5, 1.9]]
            .map(([type, x, y]) => add({ type, x, y, wait: 100 }));
          const shot = add({ type: BLUE + 2, x: 2, y: 2, vx: SHOT_SPEED, wait: 100 });
          step(20);
          """);
      assertThat(session.number("units[0].health")).isEqualTo(1);
      assertThat(session.number("units[1].health + units[2].health")).isEqualTo(1.75);
      assertThat(session.value("shot.alive").asBoolean()).isFalse();
    }
  }

  @Test
  void aUnitShootsOnlyWhatItSeesAndItsKillIsCounted() {
    try (Session session = open("skirmish", Map.of("count", "200", "pace", "0", "damage", "1"))) {
      session.run(
          """
          particles().forEach(p => p.remove());
          const screen = obstacle('screen', { from: [3, 0], to: [3, 4] });
          add({ type: BLUE, x: 2, y: 2 });
          add({ type: ORANGE, x: 4, y: 2, wait: 100 });
          step(2);
          """);
      assertThat(session.number("world.count")).as("with no shot").isEqualTo(2);
      session.run("screen.remove(); step(20);");
      assertThat(session.value("state.kills.join()").asText()).isEqualTo("1,0");
    }
  }

  @Test
  void bothArmiesLoseUnitsAndNoneStandsInARock() {
    try (Session session = open("skirmish", Map.of("count", "200"))) {
      for (int look = 0; look < 4; look++) {
        session.host.step(100);
        assertThat(session.number(LEAST_CLEARANCE)).isGreaterThan(-1e-9);
      }
      assertThat(session.engine.records().last().get("blue")).isBetween(1.0, 90.0);
      assertThat(session.engine.records().last().get("orange")).isBetween(1.0, 90.0);
      assertThat(session.number("total(isUnit) + state.kills[BLUE] + state.kills[ORANGE]"))
          .isEqualTo(200);
      assertCompiled(session);

      session.run("params.damage = 0; rocks.forEach(rock => rock.remove());");
      session.run("for (const army of [BLUE, ORANGE]) order(army, circles[0].x, circles[0].y);");
      session.run("stage('aim').enabled = false; for (const p of particles()) p.gap = SIGHT;");
      session.host.step(300);
      assertThat(session.number(LEAST_CLEARANCE)).as("without the rocks").isLessThan(-0.5);
    }
  }

  @Test
  void theClothHangsAtTheLengthThatHookesLawGives() {
    Map<String, String> still =
        Map.of("columns", "5", "rows", "20", "pinEvery", "1", "ballSpeed", "0", "drag", "5");
    try (Session session = open("cloth", still)) {
      session.host.step(1000);
      // The 19 threads of a column carry 19, 18, ... 1 knots, of weight 2, at stiffness 2000.
      double length = 19 + 19 * 20 / 2.0 * 2 / 2000;
      for (int column = 0; column < 5; column++) {
        assertThat(session.number("top - knots[19][" + column + "].y"))
            .isCloseTo(length, within(1e-6));
      }
      assertCompiled(session);
    }
  }

  @Test
  void theBallTearsTheClothWhichOtherwiseHolds() {
    int whole = 20 * 20 + 21 * 19;
    assertThat(threadsAfterBall("0")).isEqualTo(whole);
    assertThat(threadsAfterBall("15")).isBetween(whole / 2.0, whole - 5.0);
  }

  private static double threadsAfterBall(String speed) {
    try (Session session =
        open("cloth", Map.of("columns", "21", "rows", "20", "ballSpeed", speed))) {
      session.host.step(400);
      assertCompiled(session);
      return session.number("links('threads').length");
    }
  }

  private static Session open(String script, Map<String, String> parameters) {
    Session session = new Session();
    parameters.forEach(session.engine.parameters()::override);
    session.host.evaluate(Session.CHECKOUT.resolve("scripts/" + script + ".js"));
    return session;
  }

  private static void assertCompiled(Session session) {
    assertThat(
            session.value("stages().filter(s => s.kind !== 'every' && s.runs === 'interpreted')"))
        .isEmpty();
    assertThat(session.warnings).isEmpty();
  }
}
