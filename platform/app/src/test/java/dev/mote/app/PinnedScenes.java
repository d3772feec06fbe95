package dev.mote.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Engine;
import dev.mote.kernel.cpu.ForcedVector;
import dev.mote.kernel.cpu.PairMode;
import dev.mote.kernel.cpu.Simd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Small scenes whose results are pinned to the bit, so that no change of bits goes unnoticed. */
final class PinnedScenes {
  private static final Path FOLDER = Path.of("src/test/resources/pinned");
  static final Path HASHES = FOLDER.resolve("hashes.txt");
  static final String NO_FMA = "the hashes are pinned for processors with fused multiply-add";

  private static final String ADVICE =
      """
      The bits of a pinned scene have changed. If you meant that, pin them again, and give the \
      reason in the commit:
        mvn package -Dquick -pl platform/app -am -Dtest=PinnedHashesTest \
      -Dsurefire.failIfNoSpecifiedTests=false -Dmote.repin=true\
      """;

  /**
   * The count of distance checks is left out, since it depends on the number of lanes. So is the
   * tensor, which the first release lacks.
   */
  private static final String RESULTS =
      "[(({ pressureTensor, ...totals }) => ({ ...totals, checks: 0 }))(measure()), state]";

  private PinnedScenes() {}

  /** Checks every form of the kernels in a JVM that must have the given number of lanes, or 0. */
  public static void main(String[] arguments) throws IOException {
    int lanes = Integer.parseInt(arguments[0]);
    assertThat(Simd.AVAILABLE ? Simd.WIDTH : 0).as("lanes").isEqualTo(lanes);
    if (lanes == 0) {
      check("no vectors", Engine.Settings.defaults().withThreads(3));
      return;
    }
    for (PairMode way : PairMode.values()) {
      try (ForcedVector forced = ForcedVector.open(way)) {
        check(lanes + " lanes, " + way, Engine.Settings.defaults().withThreads(3));
        assertThat(forced.particleCalls()).as("vector calls without pairs").isPositive();
        assertThat(forced.pairCalls()).as("vector calls that are %s", way).isPositive();
      }
    }
  }

  static void check(String form, Engine.Settings settings) throws IOException {
    assertThat(run(settings))
        .as("%s%nWith %s", ADVICE, form)
        .containsExactlyElementsOf(Files.readAllLines(HASHES));
  }

  /** For each scene: its name, its world's hash, and a checksum of its totals and its state. */
  static List<String> run(Engine.Settings settings) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(FOLDER);
        Session session = new Session(settings).withBundledPlugins()) {
      for (Path scene : files.filter(file -> file.toString().endsWith(".js")).sorted().toList()) {
        // The block keeps one scene's constants from the next.
        session.host.evaluate(scene.toString(), "{" + Files.readString(scene) + "}");
        assertThat(session.warnings).isEmpty();
        CRC32 results = new CRC32();
        results.update(session.value(RESULTS).toString().getBytes(UTF_8));
        String checksum = HexFormat.of().toHexDigits((int) results.getValue());
        lines.add(scene.getFileName() + " " + session.world().hash() + " " + checksum);
      }
    }
    return lines;
  }
}
