package dev.mote.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Obstacle;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WallSpinTest {
  private static final StageSpec WALLS = StageSpec.of(StageKind.EACH_PAIR, "feel").withRange(1);

  @Test
  void eachWallGivesTheSpinOfItsOwnSolid() {
    for (Engine.Mode mode : Engine.Mode.values()) {
      try (Engine engine = Mote.engine(Engine.Settings.defaults().withMode(mode))) {
        World world = engine.newWorld(WorldOptions.of(Box.of(20, 20).withEdges(Edge.WALL)));
        Field spin = world.addField("spin", 7);
        Field felt = world.addField("felt", 0);
        world.obstacle("left", new Obstacle.Shape.Ball(new double[] {5, 5}, 1)).setSpin(2);
        world.obstacle("right", new Obstacle.Shape.Ball(new double[] {8, 5}, 1)).setSpin(-30);
        for (double x : new double[] {0.5, 3.5, 6.5, 9.5}) {
          world.add(Map.of(Field.X, x, Field.Y, 5.0));
        }
        world.define(
            WALLS.withWalls(true).withWallSpin(List.of(spin)),
            Rule.ofPair((_, p, q) -> p.add(felt, q.get(spin))));
        world.step();
        assertThat(world.column(felt)).containsExactly(0, 2, -28, -30);
        assertThatThrownBy(() -> WALLS.withWallSpin(List.of(spin)))
            .hasMessageContaining("needs a stage with walls");
        assertThatThrownBy(() -> WALLS.withWalls(true).withWallSpin(List.of(spin, felt)))
            .hasMessageContaining("one added field or three");
      }
    }
  }
}
