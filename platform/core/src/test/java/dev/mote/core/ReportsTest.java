package dev.mote.core;

import static dev.mote.api.Field.ID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Operator;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gifts and logs, which arrive when a stage ends. */
class ReportsTest {
  @RegisterExtension final Worlds worlds = new Worlds();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void giftsArriveWhenTheStageEndsAndSkipThoseThatAreGone(boolean compiled) {
    World world = worlds.crowd(2, 5000, Edge.WRAP);
    Field health = world.addField("health", 10);
    Particle first = world.particle(1).orElseThrow();
    Particle second = world.particle(2).orElseThrow();
    if (compiled) {
      world.each(
          "hit",
          p -> {
            Code code = p.code();
            code.give(
                code.particle(p.get(ID).apply(Operator.REMAINDER, code.constant(2)).add(1)),
                health,
                code.particle(code.constant(1)).get(health));
            code.when(p.get(ID).eq(2), p::remove);
          });
    } else {
      world
          .plain()
          .each(
              "hit",
              p -> {
                world.give(p.id() % 2 == 0 ? first : second, health, first.get(health));
                if (p.id() == 2) {
                  p.remove();
                }
              });
    }
    world.step();
    assertThat(first.get(health)).isEqualTo(10 + 2500 * 10);
    assertThat(world.total(p -> p.get(health))).isEqualTo(4999 * 10 + 2500 * 10);
  }

  @Test
  void logsComeInOrderOfId() {
    World world = worlds.crowd(3, 6000, Edge.WRAP);
    world.repel("mix", 0.5, (r, _, _) -> r.mul(0));
    world.move();
    List<Double> logged = new ArrayList<>();
    world.each(
        "log",
        p -> {
          p.code().log(row -> logged.add(row[0]), List.of(p.get(ID)));
          p.code().log(row -> logged.add(row[0]), List.of(p.get(ID).add(0.5)));
        });
    world.step();
    assertThat(logged).hasSize(12_000).isSorted();
  }
}
