package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Engine;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An agent model with threads, failures, checkpoints and pictures. */
class AgentRunTest {
  private static final String MODEL =
      """
      world({ size: [90, 70], edges: 'wrap', dt: 0.2 }); field('food');
      const trail = grid('trail', { cell: 2 });
      state.trail = trail;
      let broken = false, offset = 3;
      add(4500, (p, i) => { p.x = 90 * random(); p.y = 70 * random(); p.type = i % 9 === 0; });
      each('lay', p => {
        state.trail.add(p, random());
        [p.vx, p.vy] = trail.gradient(p);
        for (const q of nearest(p, { count: 2 })) give(q, 'food', p.vx + offset);
      });
      each('hunt', { of: 1, order: 'random' }, p => {
        const [q] = near(p, 0.3);
        if (q) { trail.set(q, 0); q.remove(); add({ x: p.x + 1, y: p.y }); }
      });
      diffuse('spread', trail, { share: 0.3, decay: () => 0.1 });
      eachCell('cap', trail, value => Math.min(value, 6));
      move();
      every('fault', 1, () => { if (broken) throw new Error('told to'); });
      """;

  @AutoClose private final Session session = new Session(Engine.Settings.defaults().withThreads(1));
  @TempDir Path folder;

  private String quoted(String name) {
    return "'" + folder.resolve(name) + "'";
  }

  @Test
  void threadsAFailedStepAndAResumeChangeNoBit() {
    session.run(MODEL + "step(3); save(" + quoted("a.mote") + "); step(3)");
    String expected = session.world().hash();
    assertThat(session.warnings).singleElement().asString().contains("state.trail");
    try (Session other = new Session(Engine.Settings.defaults().withThreads(2))) {
      other.run(MODEL + "step(2); broken = true");
      assertThatThrownBy(() -> other.run("step()")).hasMessageContaining("told to");
      other.run("broken = false; step(4)");
      assertThat(other.world().hash()).isEqualTo(expected);
      other.run("load(" + quoted("a.mote") + "); step(3)");
      assertThat(other.world().hash()).isEqualTo(expected);
      assertThat(other.warnings).isEmpty();
      other.run("offset = 4; load(" + quoted("a.mote") + ")");
      assertThat(other.warnings).singleElement().asString().contains("offset");
    }
  }

  @ParameterizedTest
  @ValueSource(
      ints = {
        BufferedImage.TYPE_BYTE_GRAY,
        BufferedImage.TYPE_USHORT_GRAY,
        BufferedImage.TYPE_INT_RGB
      })
  void aPictureFillsAGridWithItsTopAtHighY(int type) throws IOException {
    BufferedImage image = new BufferedImage(2, 2, type);
    int white = (1 << image.getColorModel().getComponentSize(0)) - 1;
    int[] levels = {white, white / 5, 0, 0};
    for (int i = 0; i < levels.length; i++) {
      image.getRaster().setPixel(i % 2, i / 2, new int[] {levels[i], levels[i], levels[i]});
    }
    ImageIO.write(image, "png", folder.resolve("map.png").toFile());
    session.run("world({ size: [4, 2] }); const map = " + quoted("map.png"));
    session.run("grid('fine', { cell: 1 }).fill(map); grid('coarse', { cell: 4 }).fill(map)");
    assertThat(session.world().grid("fine").values()).containsExactly(0, 0, 0, 0, 1, 1, 0.2, 0.2);
    assertThat(session.world().grid("coarse").values()).containsExactly(0.3);
  }

  @Test
  void whatIsNotAWholePictureIsRefused() throws IOException {
    session.run(
        "world({ size: [4, 2] }); grid('g', { cell: 1, initial: 5 }); save("
            + quoted("whole.png")
            + ")");
    Files.write(
        folder.resolve("cut.png"),
        Arrays.copyOf(Files.readAllBytes(folder.resolve("whole.png")), 200));
    Files.writeString(folder.resolve("text.png"), "walls");
    Stream.of("cut.png", "text.png", "none.png")
        .forEach(name ->
            assertThatThrownBy(() -> session.run("grid('g').fill(" + quoted(name) + ")"))
                .hasMessageContainingAll("cannot read", name));
    assertThat(session.world().grid("g").values()).containsOnly(5);
  }
}
