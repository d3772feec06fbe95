package dev.mote.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Box;
import dev.mote.api.Checkpoint;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Obstacle;
import dev.mote.api.Parameter;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.core.Mote;
import dev.mote.io.checkpoint.CheckpointFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Damage to a checkpoint is always found, and costs nothing. */
class CheckpointFileTest {
  private final Engine engine = Mote.engine(Engine.Settings.defaults().withWarnings(_ -> {}));
  private World world;
  private byte[] file;

  @BeforeEach
  void save() throws IOException {
    world = engine.newWorld(WorldOptions.of(Box.of(4, 4).withEdges(Edge.WRAP)));
    world.add(9, (p, i) -> p.set(Field.X, 0.4 * i));
    world.link("pair", world.particle(1).get(), world.particle(2).get(), Map.of());
    world.obstacle("ball", new Obstacle.Shape.Ball(new double[] {2, 2}, 0.5));
    world.repel("contact", 1, (r, _, _) -> r.mul(-1).add(1));
    world.move();
    world.memory("kept", 2)[0] = 1;
    engine.parameters().declare(Parameter.of("k", 2.0));
    engine.records().record("series", 1);
    world.step(3);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    CheckpointFormat.write(engine.checkpoint(), out);
    file = out.toByteArray();
    world.step(2);
  }

  @AfterEach
  void close() {
    engine.close();
  }

  private static Checkpoint read(byte[] bytes) throws IOException {
    return CheckpointFormat.read(new ByteArrayInputStream(bytes));
  }

  @Test
  void anyChangedByteAndAnyCutIsRefused() {
    for (int at = 0; at < file.length; at += at < 64 ? 1 : 7) {
      byte[] changed = file.clone();
      changed[at] ^= (byte) (1 << at % 8);
      for (byte[] damaged : List.of(changed, Arrays.copyOf(file, at))) {
        assertThatThrownBy(() -> read(damaged))
            .isInstanceOf(MoteException.class)
            .hasMessageMatching("it is (damaged: .*|not a mote checkpoint|from a newer mote.*)");
      }
    }
    assertThatThrownBy(() -> read(Arrays.copyOf(file, file.length + 1)))
        .hasMessageContaining("checksum");
  }

  @Test
  void aNewerVersionIsNamed() {
    file[8] = 3;
    assertThatThrownBy(() -> read(file))
        .hasMessage(
            "it is from a newer mote: its format is version 3, and this one reads up to version 2");
  }

  @Test
  void aSenselessEntryUnderAGoodChecksumChangesNothingOrGivesAWorldThatRuns() throws IOException {
    int refused = 0;
    for (String name : read(file).entries().keySet()) {
      for (int kind = 0; kind < 4; kind++) {
        Checkpoint checkpoint = read(file);
        spoil(checkpoint, name, kind);
        String before = world.hash();
        try {
          engine.restore(checkpoint);
        } catch (MoteException refusal) {
          refused++;
          assertThat(world.hash()).as(name).isEqualTo(before);
          continue;
        }
        try {
          world.step();
        } catch (MoteException failure) {
          assertThat(failure.getMessage()).as(name).doesNotContain("java.");
        }
      }
    }
    assertThat(refused).isGreaterThan(100);
  }

  private static void spoil(Checkpoint checkpoint, String name, int kind) {
    switch (checkpoint.entries().get(name)) {
      case Checkpoint.Entry _ when kind == 0 -> checkpoint.putTexts(name, List.of("?", "?"));
      case Checkpoint.Numbers _ when kind == 1 -> checkpoint.putNumbers(name);
      case Checkpoint.Numbers _ ->
          Arrays.fill(checkpoint.numbers(name), kind == 2 ? Double.NaN : -1e300);
      case Checkpoint.Wholes _ when kind == 1 -> checkpoint.putWholes(name);
      case Checkpoint.Wholes _ ->
          Arrays.fill(checkpoint.wholes(name), kind == 2 ? Long.MAX_VALUE : -5);
      case Checkpoint.Texts _ -> checkpoint.putTexts(name, List.of());
    }
  }
}
