package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTest {
  private static final String DRIFT =
      "world({ size: [10, 10], dt: 0.5, steps: 3 }); add({ x: 1, y: 1, vx: 2 }); move();";

  @TempDir Path folder;

  private String log(String script, String name, String options) throws IOException {
    RunFolder run = RunFolder.of(folder, script);
    assertThat(run.run("--log @" + name + options).status()).isZero();
    return run.read(name);
  }

  @Test
  void keepsEarlyLateAndRepeatedPoints() throws IOException {
    String script =
        "record('a', 7);"
            + DRIFT
            + "every('a', 1, () => record('a', world.step / 4));"
            + "every('b', 2, () => { record('b', 1); record('b', 2); });";
    assertThat(log(script, "log.csv", ""))
        .isEqualTo("step,time,a,b\n0,0,7,\n1,0.5,0.25,\n2,1,0.5,1\n2,1,,2\n3,1.5,0.75,\n");
  }

  @Test
  void namesAreQuotedAndNeverFormulas() throws IOException {
    String script = DRIFT + "for (const n of ['=1+1', 'a,\"b\"\\n', '@x', 'time']) record(n, -1);";
    assertThat(log(script, "log.csv", ""))
        .isEqualTo("step,time,'=1+1,\"a,\"\"b\"\"\n\",'@x,time (recorded)\n0,0,-1,-1,-1,-1\n");
  }

  @Test
  void aLongSeriesIsNotThinned() throws IOException {
    String script = DRIFT + "every('a', 1, () => record('a', world.step)); step(2500);";
    assertThat(log(script, "log.tsv.gz", " --steps 5000").lines())
        .hasSize(5001)
        .endsWith("5000\t2500\t5000");
  }

  @Test
  void withoutRecordsItHoldsTheTotals() throws IOException {
    assertThat(log(DRIFT, "log.csv", " --every 2").lines())
        .containsExactly(
            "step,time,count,kinetic,potential,energy,virial,temperature,pressure,momentum_x,momentum_y",
            "0,0,1,2,0,2,0,0,0.02,2,0",
            "2,1,1,2,0,2,0,0,0.02,2,0");
  }
}
