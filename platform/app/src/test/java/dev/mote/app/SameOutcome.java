package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.mote.api.Engine;
import dev.mote.core.parallel.Ranks;
import dev.mote.kernel.cpu.ForcedVector;
import dev.mote.kernel.cpu.PairMode;
import java.nio.file.Path;

/** Checks that a scene's bits do not depend on how it is run. */
final class SameOutcome {
  private static final Engine.Settings SCALAR =
      Engine.Settings.defaults().withThreads(1).withMode(Engine.Mode.SCALAR);

  private static final Engine.Settings VECTOR = Engine.Settings.defaults().withThreads(1);

  private SameOutcome() {}

  /** On other threads, with vector kernels, and on three ranks. */
  static void assertEverywhere(String script, String outcome) {
    String reference = outcome(SCALAR, null, script, outcome);
    try (ForcedVector forced = ForcedVector.open(PairMode.PER_LANE)) {
      assertThat(outcome(Engine.Settings.defaults().withThreads(3), null, script, outcome))
          .isEqualTo(reference);
      assertThat(forced.pairCalls()).as("vector calls with pairs").isPositive();
    }
    assertThat(ThreadRanks.run(3, ranks -> outcome(VECTOR, ranks, script, outcome)))
        .containsOnly(reference);
  }

  /** With each step failing once at its end, and when resumed from halfway, alone and on ranks. */
  static void assertAfterFailuresAndResumes(String scene, int steps, String outcome, Path folder) {
    String fails =
        scene
            + "let broken = false; every('fail', 1, () => { if (broken) throw new Error('on purpose'); });";
    String half = "step(" + steps / 2 + ");";
    String file = "(" + new TextNode(folder.resolve("half.mote").toString()) + ");";
    String reference = outcome(SCALAR, null, fails + half + half, outcome);
    try (Session session = new Session(VECTOR).withBundledPlugins()) {
      session.run(fails);
      for (int step = 0; step < steps; step++) {
        String before = session.world().hash();
        assertThatThrownBy(() -> session.run("broken = true; step();"))
            .hasMessageContaining("on purpose");
        assertThat(session.world().hash()).isEqualTo(before);
        session.run("broken = false; step();");
      }
      assertThat(session.value(outcome)).hasToString(reference);
    }
    ThreadRanks.run(2, ranks -> outcome(VECTOR, ranks, fails + half + "save" + file, "0"));
    String resumed = fails + "load" + file + half;
    assertThat(outcome(VECTOR, null, resumed, outcome)).isEqualTo(reference);
    assertThat(ThreadRanks.run(3, ranks -> outcome(VECTOR, ranks, resumed, outcome)))
        .containsOnly(reference);
  }

  /** For a stage whose kernel gives up once, with vector kernels and with scalar ones. */
  static void assertWithWarnings(String script) {
    try (Session scalar = new Session(SCALAR);
        Session vector = new Session(VECTOR)) {
      scalar.run(script);
      vector.run(script);
      assertThat(vector.warnings).hasSize(1);
      assertThat(vector.world().hash()).isEqualTo(scalar.world().hash());
    }
  }

  private static String outcome(
      Engine.Settings settings, Ranks ranks, String script, String outcome) {
    try (Session session = new Session(settings, ranks).withBundledPlugins()) {
      session.engine.team().together(() -> session.run(script));
      assertThat(session.warnings).isEmpty();
      return session.value(outcome).toString();
    }
  }
}
