package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that is stopped at an awkward moment ends, once resumed, as the unbroken run does. */
@Timeout(120)
class StoppedRunTest {
  /** Each step changes all that an {@code every} can. Printing stops the run. */
  static final String SCENE =
      """
      world({ size: [12, 12], edges: 'wrap', dt: 0.01 });
      lattice({ kind: 'square', spacing: 2 }); thermalize(1);
      param('g', 0); param('stop', -1);
      const ball = obstacle('ball', { center: [6, 6], radius: 0.3 });
      const sums = state.sums = new Float64Array(2);
      state.ticks = 0;
      repel('soft', { range: 2.5 }, r => 2.5 - r);
      force('fall', p => { p.fy -= params.g + sums[1]; });
      each('drag', p => { p.vx *= 0.99; });
      move();
      every('change', 1, () => {
        params.g++;
        sums[1] += random();
        record('ticks', ++state.ticks);
        if (world.step > 6) record('late', params.g);
        stage('drag').enabled = !stage('drag').enabled;
        ball.velocity = [gaussian(), 0];
        link('chain', particle(world.step), add({ x: 12 * random(), y: 1 }));
        world.dt *= 1.01;
        record('links', links('chain').length);
        if (world.step === params.stop) { print('stop'); for (;;); }
      });
      """;

  private static final String FILES =
      "--out @a.xyz --out @b.dump.gz --every 2 --log @log.csv --checkpoint @run.mote";

  @TempDir Path root;

  private RunFolder folder(String name, String script) throws IOException {
    return RunFolder.of(root.resolve(name), script);
  }

  /** Gives the resumed run's warnings. */
  private String assertResumes(String script, String options, int stop) throws IOException {
    RunFolder whole = folder("whole", script);
    String expected = whole.printed(options + " --json").replaceAll("(?s),\"stages.*", "");
    RunFolder broken = folder("broken", script);
    RunFolder.Result first = broken.runUntilPrinted(options + " --set stop=" + stop);
    assertThat(first.status()).as(first.err()).isEqualTo(130);
    Files.copy(broken.path().resolve("run.mote"), broken.path().resolve("first.mote"));
    String resuming = options + " --resume @first.mote --set stop=-1";
    String warnings = broken.run(resuming).err();
    assertThat(broken.contents()).as(warnings).isEqualTo(whole.contents());
    assertThat(broken.printed(resuming + " --json")).startsWith(expected).contains("hash");
    assertThat(warnings).doesNotContain("differently");
    return warnings;
  }

  @ParameterizedTest
  @CsvSource({"3, ''", "7, ' --set g=5'"})
  void anInterruptedStepLeavesNoTrace(int step, String options) throws IOException {
    assertResumes(SCENE, FILES + " --steps 10" + options, step);
  }

  @Test
  void theLogEndsWithTheLastWholeStep() throws IOException {
    RunFolder run = folder("run", SCENE);
    run.runUntilPrinted("--log @log.csv --steps 10 --set stop=7");
    assertThat(run.read("log.csv")).startsWith("step,time,ticks,links\n").endsWith(",6,6\n");
  }

  @Test
  void aScriptsOwnStepsReachTheFiles() throws IOException {
    RunFolder own = folder("own", SCENE + "step(3); step(7);");
    RunFolder plain = folder("plain", SCENE + "world.steps = 10;");
    own.printed(FILES);
    plain.printed(FILES);
    for (String file : new String[] {"a.xyz", "b.dump.gz", "log.csv"}) {
      assertThat(own.read(file)).isEqualTo(plain.read(file));
    }
  }

  @Test
  void aScriptGoesOnInsideItsCallOfStep() throws IOException {
    String script = SCENE + "step(10); record('end', params.g);";
    assertThat(assertResumes(script, FILES + " --checkpoint-every 4", 6))
        .doesNotContain("repeated");
    assertThat(folder("whole", script).read("log.csv")).endsWith(",10,10,10,10\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "if (params.stop > 0 && i === 1) print('stop');"})
  void codeBetweenCallsOfStepIsAppliedOnce(String between) throws IOException {
    String script =
        SCENE
            + "let sum = 0; for (let i = 0; i < 4; i++) { step(3); params.g *= 2; "
            + between
            + "sum += measure().kinetic; record('sum', sum); }";
    assertThat(assertResumes(script, FILES, 8)).contains("call 3 of step()", "up to step 6");
  }

  @Test
  void aCheckpointAtTheEndOfACallLeavesItsRowOpen() throws IOException {
    String script =
        SCENE + "step(4); record('after', 1); if (params.stop === 0) throw 'failed'; step(2);";
    RunFolder whole = folder("whole", script);
    whole.printed(FILES);
    RunFolder broken = folder("broken", script);
    assertThat(broken.run(FILES + " --checkpoint-every 4 --set stop=0").status()).isEqualTo(1);
    broken.printed(FILES + " --resume @run.mote --set stop=-1");
    assertThat(broken.contents()).isEqualTo(whole.contents());
  }

  @Test
  void aScriptThatNoLongerFitsIsRefused() throws IOException {
    folder("run", SCENE + "step(1e9);").runUntilPrinted(FILES + " --set stop=5");
    assertThat(folder("run", SCENE + "step(2);").run(FILES + " --resume @run.mote").err())
        .contains("cannot resume: the checkpoint is of step 4", "from step 0 to 2");
  }

  @Test
  void aStopFarFromAnyStepSavesNoCheckpointAndSaysSo() throws IOException {
    RunFolder run = folder("run", SCENE + "step(3); print('stop'); for (;;);");
    assertThat(run.runUntilPrinted(FILES).err()).contains("stopped outside step()");
    assertThat(run.path().resolve("run.mote")).doesNotExist();
    assertThat(run.read("a.xyz")).containsSubsequence("Lattice", "Lattice");
  }

  @Test
  void aViewedScriptThatStepsItselfIsResumed() throws IOException {
    String script = SCENE + "step(10);";
    RunFolder broken = folder("broken", script);
    String viewed = FILES + " --view --steps 10";
    assertThat(broken.runUntilPrinted(viewed + " --set stop=5").status()).isEqualTo(130);
    broken.printed(viewed + " --resume @run.mote --set stop=-1");
    RunFolder whole = folder("whole", script);
    whole.printed(FILES);
    assertThat(broken.contents()).isEqualTo(whole.contents());
  }

  @Test
  void filesInDifferentFoldersMayShareAName() throws IOException {
    String options =
        "--out @a/run.csv --out @a/run.xyz --out @b/run.xyz --every 2 --log @b/run.csv"
            + " --checkpoint @run.mote --steps ";
    RunFolder whole = folder("whole", SCENE);
    RunFolder broken = folder("broken", SCENE);
    for (RunFolder run : new RunFolder[] {whole, broken}) {
      Files.createDirectory(run.path().resolve("a"));
      Files.createDirectory(run.path().resolve("b"));
    }
    whole.printed(options + 8);
    broken.printed(options + 3);
    broken.printed(options + "8 --resume @run.mote");
    for (String name : new String[] {"a", "b"}) {
      assertThat(new RunFolder(broken.path().resolve(name)).contents())
          .isEqualTo(new RunFolder(whole.path().resolve(name)).contents());
    }
  }
}
