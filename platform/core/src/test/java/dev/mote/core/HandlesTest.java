package dev.mote.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HandlesTest {
  @RegisterExtension final Worlds worlds = new Worlds();

  @Test
  void handlesAndIdsSurviveAdditionsRemovalsAndReordering() {
    Random random = new Random(3);
    World world = Worlds.softDiscs(worlds.engine(1), 20, "verlet");
    Field tag = world.addField("tag", 0);
    List<Particle> living = new ArrayList<>(world.particles());
    living.forEach(p -> p.set(tag, (double) -p.id()));
    for (int turn = 0; turn < 5000; turn++) {
      Particle chosen = living.get(random.nextInt(living.size()));
      long id = chosen.id();
      assertThat(world.particle(id).orElseThrow().get(tag)).isEqualTo((double) -id);
      if (turn % 500 == 0) {
        world.step();
      } else if (random.nextInt(5) < 2) {
        chosen.remove();
        living.remove(chosen);
        assertThat(chosen.alive()).isFalse();
        assertThat(world.particle(id)).isEmpty();
      } else {
        living.add(
            world.add(Map.of(Field.X, random.nextDouble(20), Field.Y, random.nextDouble(20))));
        living.getLast().set(tag, (double) -living.getLast().id());
      }
    }
    assertThat(world.particles()).isEqualTo(living);
  }
}
