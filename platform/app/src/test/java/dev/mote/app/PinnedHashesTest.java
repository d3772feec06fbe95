package dev.mote.app;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mote.api.Engine;
import dev.mote.kernel.cpu.Simd;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** The pinned scenes as scalar code. {@link HardPinnedHashesTest} runs the vector forms. */
@Isolated
class PinnedHashesTest {
  @Test
  void scenesKeepTheirBits() throws IOException {
    assumeTrue(Simd.FUSED, PinnedScenes.NO_FMA);
    Engine.Settings scalar = Engine.Settings.defaults().withMode(Engine.Mode.SCALAR).withThreads(1);
    if (Boolean.getBoolean("mote.repin")) {
      Files.write(PinnedScenes.HASHES, PinnedScenes.run(scalar));
    }
    PinnedScenes.check("scalar kernels on one thread", scalar);
  }
}
