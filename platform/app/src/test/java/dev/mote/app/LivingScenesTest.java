package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Records;
import dev.mote.api.Stage;
import dev.mote.api.StageKind;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The gallery's flocks, creatures and populations. */
class LivingScenesTest {
  @Test
  void boidsAlignWithinTheirSpeedLimit() {
    try (Session session = open("boids", Map.of("count", "200"))) {
      run(session, 2000);
      double[] order = series(session, "order");
      assertThat(order[0]).isLessThan(0.3);
      assertThat(order[order.length - 1]).isGreaterThan(0.8);
      assertThat(session.value("particles().map(p => Math.hypot(p.vx, p.vy))"))
          .hasSize(200)
          .allSatisfy(speed -> assertThat(speed.asDouble()).isBetween(1.4 - 1e-9, 2 + 1e-9));
      assertThat(session.number("pairs(0.3).length")).as("collisions").isLessThan(5);
    }
  }

  @Test
  void boidsStayInAMuddleWithoutTheRuleOfAlignment() {
    try (Session session = open("boids", Map.of("count", "200", "alignment", "0"))) {
      run(session, 2000);
      assertThat(Arrays.stream(series(session, "order")).max().orElseThrow()).isLessThan(0.4);
    }
  }

  @Test
  void theSkyGrowsWithTheFlock() {
    assertThat(skyPerBoid(800)).isCloseTo(skyPerBoid(50), within(1e-9));
  }

  @Test
  void theSlimeGathersInVeinsOnlyIfItCanTurn() {
    assertThat(crowdingOfSlime("0.8")).isGreaterThan(2);
    assertThat(crowdingOfSlime("0")).isLessThan(1.3);
  }

  private static double crowdingOfSlime(String turn) {
    try (Session session = open("slime", Map.of("count", "2000", "side", "80", "turn", turn))) {
      run(session, 100);
      return session.engine.records().last().get("crowding");
    }
  }

  @Test
  void lifeClustersOnlyWithAttraction() {
    assertThat(growthInClosePairs(Map.of("count", "400"))).isGreaterThan(2);
    assertThat(growthInClosePairs(Map.of("count", "400", "attraction", "0"))).isLessThan(1);
  }

  @Test
  void everyoneLeavesByTheNearerExitAndIsLoggedOnce() {
    try (Session session = open("evacuation", Map.of("count", "100"))) {
      session.run(
          """
          const starts = new Map(particles().map(p => [p.id, { x: p.x, way: way.sample(p) }]));
          while (world.count > 0 && world.time < 100) step(50);
          """);
      assertThat(session.number("state.exits.length")).isEqualTo(100);
      assertThat(session.number("new Set(state.exits.map(left => left.id)).size")).isEqualTo(100);
      assertThat(
              session.value(
                  "state.exits.filter(left => left.exit !== +(starts.get(left.id).x > WIDTH / 2))"))
          .isEmpty();
      assertThat(
              session.number(
                  "Math.max(...state.exits.map(left => (starts.get(left.id).way - 2) / left.time))"))
          .as("the highest mean speed")
          .isBetween(1.0, 1.2 * 1.3);
      assertThat(session.warnings).isEmpty();
    }
  }

  @Test
  void theEpidemicRisesAndFallsAndCountsEveryoneOnce() {
    try (Session session = open("epidemic", Map.of("count", "300"))) {
      run(session, 1200);
      double[] susceptible = series(session, "susceptible");
      double[] infected = series(session, "infected");
      double[] recovered = series(session, "recovered");
      assertThat(recovered).hasSize(120).isSorted();
      for (int i = 0; i < recovered.length; i++) {
        assertThat(susceptible[i] + infected[i] + recovered[i]).isEqualTo(300);
      }
      assertThat(Arrays.stream(infected).max().orElseThrow()).isGreaterThan(60);
      assertThat(infected[119]).isLessThan(10);
      assertThat(recovered[119]).isGreaterThan(200);
    }
  }

  @Test
  void withoutContagionOnlyTheFirstCasesFallIll() {
    try (Session session = open("epidemic", Map.of("count", "300", "contagion", "0"))) {
      run(session, 200);
      assertThat(session.engine.records().last())
          .isEqualTo(Map.of("susceptible", 295.0, "infected", 0.0, "recovered", 5.0));
    }
  }

  @Test
  void everyMealIsOneDeathAndBothSpeciesBreed() {
    try (Session session = open("predators", Map.of("count", "400"))) {
      hunt(session);
      assertThat(session.number("deaths")).isGreaterThan(100).isEqualTo(session.number("meals"));
      assertThat(session.value("particles().filter(p => p.id > 400).map(p => p.type)"))
          .extracting(type -> type.asInt())
          .contains(0, 1);
    }
  }

  @Test
  void withoutMatchSomePreyAreEatenTwice() {
    try (Session session = open("predators", Map.of("count", "400"))) {
      session.run(
          """
          stage('eat').remove();
          eachPair('eat', { range: 'contact', after: 'move' }, (r, p, q) => {
            if (p.type === q.type) return;
            if (p.type === PREY) return p.remove();
            p.energy += params.nourishment;
            p.meals += 1;
          });
          """);
      hunt(session);
      assertThat(session.number("meals")).isGreaterThan(session.number("deaths"));
    }
  }

  /** Tallies meals and deaths around the eating alone, where nothing is born and none starves. */
  private static void hunt(Session session) {
    session.run(
        """
        let meals = 0;
        let deaths = 0;
        const eaten = () => column('meals').reduce((sum, each) => sum + each, 0);
        every('before', 1, { before: 'eat' }, () => { meals -= eaten(); deaths += world.count; });
        every('after', 1, { after: 'eat' }, () => { meals += eaten(); deaths -= world.count; });
        """);
    run(session, 300);
  }

  private static double skyPerBoid(int count) {
    try (Session session = open("boids", Map.of("count", Integer.toString(count)))) {
      assertThat(session.world().count()).isEqualTo(count);
      return session.number("world.size[0] * world.size[1]") / count;
    }
  }

  private static double growthInClosePairs(Map<String, String> parameters) {
    try (Session session = open("life", parameters)) {
      double scattered = session.number("pairs(1.5).length");
      run(session, 500);
      return session.number("pairs(1.5).length") / scattered;
    }
  }

  private static Session open(String script, Map<String, String> parameters) {
    Session session = new Session();
    parameters.forEach(session.engine.parameters()::override);
    session.host.evaluate(Session.CHECKOUT.resolve("scripts/" + script + ".js"));
    return session;
  }

  /** Steps, and holds the script to compiled particle stages and no warning. */
  private static void run(Session session, int steps) {
    session.host.step(steps);
    assertThat(session.world().stages())
        .filteredOn(stage ->
            !Set.of(StageKind.MOVE, StageKind.EVERY, StageKind.DIFFUSE).contains(stage.kind()))
        .extracting(Stage::runs)
        .containsOnly(Stage.Runs.VECTOR);
    assertThat(session.warnings).isEmpty();
  }

  private static double[] series(Session session, String name) {
    return session.engine.records().history(name).stream()
        .mapToDouble(Records.Sample::value)
        .toArray();
  }
}
