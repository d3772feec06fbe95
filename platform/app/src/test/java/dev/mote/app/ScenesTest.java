package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Stage;
import dev.mote.api.StageKind;
import java.util.Map;
import org.junit.jupiter.api.Tag;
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

  @Test
  @Tag("hard-use")
  void copperSwellsAndThenMelts() {
    try (Session session = new Session().withBundledPlugins()) {
      session.engine.parameters().override("cells", "4");
      session.engine.parameters().override("heating", "100");
      session.host.evaluate(Session.CHECKOUT.resolve("scripts/copper.js"));
      // The potential was fitted to copper's cohesive energy. The shorter range and the warm
      // lattice cost a little.
      assertThat(session.world().measure().potential() / 256).isCloseTo(-3.544, within(0.04));
      session.host.step(250);
      Map<String, Double> solid = Map.copyOf(session.engine.records().last());
      session.host.step(2500);
      Map<String, Double> liquid = session.engine.records().last();
      assertThat(solid.get("disorder")).isLessThan(0.3);
      assertThat(liquid.get("disorder")).isGreaterThan(0.6);
      assertThat(liquid.get("volume") / solid.get("volume")).isBetween(1.1, 1.3);
      assertThat(session.warnings).isEmpty();
    }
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
