package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Engine;
import dev.mote.api.Stage;
import dev.mote.api.StageKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The gallery's models of the ABM comparison. The benchmark compares their statistics with Mesa's.
 */
class AgentModelsTest {
  @Test
  void aBirdSteersByTheDeclaredRuleAcrossTheEdge() {
    try (Session session = open("flocking", "size=100 count=0 sight=5")) {
      // The others stay as they are, whichever turn comes first.
      session.run(
          """
          const bird = add({ x: 99.75, y: 50, vx: 1 });
          add({ x: 0.25, y: 50, vy: 1, stride: 0, sight: 0.1 });
          add({ x: 99.75, y: 53, vx: -1, stride: 0, sight: 0.1 });
          add({ x: 94, y: 50, vy: 1, stride: 0, sight: 0.1 });
          """);
      run(session, 1);
      double vx = 1 + (0.03 * 0.5 - 0.015 * 0.5 - 0.05) / 2;
      double vy = (0.03 * 3 + 0.05) / 2;
      double length = Math.hypot(vx, vy);
      assertThat(session.number("bird.x")).isCloseTo(vx / length - 0.25, within(1e-12));
      assertThat(session.number("bird.y")).isCloseTo(50 + vy / length, within(1e-12));
      assertThat(session.number("bird.neighbours")).isEqualTo(2);
    }
  }

  @Test
  void residentsSegregateAndNeverShareAHome() {
    try (Session session = open("schelling", "size=20 count=250 radius=1 wanted=3")) {
      String mixed = "pairs(1.5).filter(([a, b]) => particle(a).type !== particle(b).type).length";
      double atFirst = session.number(mixed);
      run(session, 20);
      assertThat(session.number(mixed)).isLessThan(atFirst / 2);
      assertThat(session.engine.records().last().get("happy")).isGreaterThan(0.9);
      assertThat(session.number("pairs(0.5).length")).isZero();
      assertThat(session.number("total(p => homes.at(p) === p.type)")).isEqualTo(250);
      assertThat(session.number("homes.values().filter(type => type >= 0).length")).isEqualTo(250);
    }
  }

  @Test
  void aTownWithNoVacantHomeIsRefused() {
    try (Session session = new Session()) {
      assertThatThrownBy(() -> load(session, "schelling", "size=10 count=100"))
          .hasMessageContaining("vacant");
    }
  }

  @Test
  void grassAndSheepAreEatenOnlyOnce() {
    try (Session session = open("wolf-sheep", "size=1 sheep=0 wolves=0")) {
      session.run(
          """
          countdown.fill(0);
          for (const energy of [2, 2, 2]) add({ x: 0.5, y: 0.5, type: SHEEP, energy, gain: 5 });
          const energies = () => [...column('energy')].sort((a, b) => a - b);
          """);
      run(session, 1);
      assertThat(session.value("energies()")).hasToString("[1,1,6]");
      assertThat(session.number("countdown.total()")).isEqualTo(9);
      // Two sheep now starve, before the wolves have their turns.
      session.run(
          "for (const energy of [1, 1]) add({ x: 0.5, y: 0.5, type: WOLF, energy, gain: 13 });");
      run(session, 1);
      assertThat(session.value("energies()")).hasToString("[0,13]");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "flocking, size=30 count=30 sight=5",
    "schelling, size=12 count=100 radius=2 wanted=8",
    "wolf-sheep, size=10 sheep=30 wolves=10"
  })
  void theKernelsDoWhatTheInterpreterDoes(String script, String settings) {
    try (Session compiled = open(script, settings);
        Session interpreted =
            new Session(Engine.Settings.defaults().withMode(Engine.Mode.INTERPRET))) {
      load(interpreted, script, settings);
      run(compiled, 10);
      interpreted.host.step(10);
      assertThat(compiled.engine.records().last())
          .isNotEmpty()
          .allSatisfy((name, value) ->
              assertThat(interpreted.engine.records().last().get(name))
                  .isCloseTo(value, within(1e-9)));
    }
  }

  private static Session open(String script, String settings) {
    Session session = new Session();
    load(session, script, settings);
    return session;
  }

  private static void load(Session session, String script, String settings) {
    for (String setting : settings.split(" ", -1)) {
      String[] parts = setting.split("=", 2);
      session.engine.parameters().override(parts[0], parts[1]);
    }
    session.host.evaluate(Session.CHECKOUT.resolve("scripts/" + script + ".js"));
  }

  /** Steps, and holds the script to compiled stages and no warning. */
  private static void run(Session session, int steps) {
    session.host.step(steps);
    assertThat(session.warnings).isEmpty();
    assertThat(session.world().stages())
        .filteredOn(stage -> stage.kind() != StageKind.EVERY)
        .extracting(Stage::runs)
        .doesNotContain(Stage.Runs.INTERPRETED);
  }
}
