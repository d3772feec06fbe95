package dev.mote.app.repl.editing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.mote.api.Box;
import dev.mote.api.Engine;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.core.Mote;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BraillePictureTest {
  private static void add(World world, double x, double y) {
    world.add(Map.of(world.field("x"), x, world.field("y"), y));
  }

  @Test
  void keepsTheAspectWithYUpwards() {
    try (Engine engine = Mote.engine()) {
      World world = engine.newWorld(WorldOptions.of(Box.of(20, 10).withOrigin(-10, 0)));
      add(world, -10, 0);
      add(world, 10, 10);
      add(world, 11, 5);
      String expected =
          """
          ┌────────┐
          │       ⠈│
          │⡀       │
          └────────┘
          step 0, 3 particles, 1 outside\
          """;
      assertEquals(expected, BraillePicture.draw(world, 80, 5, false));
      assertEquals(expected, BraillePicture.draw(world, 10, 50, false));
    }
  }

  @Test
  void fullerCellsAreRedder() {
    try (Engine engine = Mote.engine()) {
      World world = engine.newWorld(WorldOptions.of(Box.of(3, 1, 1)).withCell(1));
      add(world, 1.5, 0.5);
      for (int i = 0; i < 8; i++) {
        add(world, 2.5, 0.5);
      }
      String picture = BraillePicture.draw(world, 8, 24, true);
      assertTrue(picture.matches("(?s).*;16m  \033.*;52m..\033.*;160m..\033.*along z"), picture);
    }
  }
}
