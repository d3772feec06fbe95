package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Stage;
import dev.mote.api.StageKind;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The scripts that users run first. */
class ScenesTest {
  @Test
  void theFountainFillsItsBoxAndThenSheds() {
    try (Session session = new Session()) {
      session.host.evaluate(Session.CHECKOUT.resolve("scripts/fountain.js"));
      session.host.step(800);
      assertThat(session.world().count()).isGreaterThan(1500);
      session.host.step(session.world().options().steps() - 800);
      assertThat(session.world().count()).isBetween(1501L, 2 * 3000 - 500L);
      assertThat(session.value("particles().filter(outside)")).isEmpty();
      assertThat(session.world().stages())
          .filteredOn(stage -> stage.kind() != StageKind.MOVE)
          .extracting(Stage::runs)
          .hasSize(4)
          .containsOnly(Stage.Runs.VECTOR);
      assertThat(session.warnings).isEmpty();
    }
  }

  @Test
  void theCrystalMeltsWhenHotAndHoldsWhenCold() {
    assertThat(orderAfterMelt("3")).isLessThan(0.15);
    assertThat(orderAfterMelt("0.5")).isGreaterThan(0.7);
  }

  private static double orderAfterMelt(String temperature) {
    try (Session session = new Session()) {
      session.engine.parameters().override("cells", "5");
      session.engine.parameters().override("temperature", temperature);
      session.host.evaluate(Session.CHECKOUT.resolve("scripts/melt.js"));
      Map<String, Double> start = Map.copyOf(session.engine.records().last());
      assertThat(start.get("order")).isCloseTo(1, within(1e-9));
      session.host.step(500);
      Map<String, Double> end = session.engine.records().last();
      assertThat(end.get("energy")).isCloseTo(start.get("energy"), within(0.01));
      assertThat(session.warnings).isEmpty();
      return end.get("order");
    }
  }
}
