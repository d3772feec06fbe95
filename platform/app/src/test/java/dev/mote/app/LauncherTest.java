package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options that the launcher gives to the JVM. */
class LauncherTest {
  private static final Path LAUNCHER = Path.of("src/main/launcher");

  @TempDir Path folder;

  /** The JVM's own list of the flags that it ends up with. */
  private List<String> flags(String variables) throws Exception {
    Shell shell = new Shell(folder);
    shell.write("options", "# not -XX:+UseZGC\n-XX:+UseParallelGC\n");
    Shell.Result result =
        shell.run(
            """
            unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS MOTE_JAVA_OPTS _JAVA_OPTIONS
            set -eu
            export %s
            exec_java -XX:+PrintCommandLineFlags --version
            """
                .formatted(variables));
    assertThat(result.status()).as(result.toString()).isZero();
    return List.of(result.out().split("\\s+"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MOTE_JAVA_OPTS=                                                    | Serial
          JAVA_TOOL_OPTIONS=-XX:+UseParallelGC                               | Parallel
          JDK_JAVA_OPTIONS='-Da=* "-XX:+UseG1GC"'                            | G1
          _JAVA_OPTIONS=-XX:+UseParallelGC                                   | Parallel
          MOTE_JAVA_OPTS='-XX:+UseZGC -Xmx1g'                                | Z
          MOTE_JAVA_OPTS='-XX:+UseCompressedOops -XX:+DisableExplicitGC'     | Serial
          JDK_JAVA_OPTIONS=@options                                          | Parallel
          JAVA_TOOL_OPTIONS=-XX:VMOptionsFile=flags                          | G1
          JAVA_TOOL_OPTIONS=-XX:+UseParallelGC MOTE_JAVA_OPTS=-XX:+UseG1GC   | G1
          _JAVA_OPTIONS=-XX:+UseParallelGC MOTE_JAVA_OPTS=-XX:+UseG1GC       | Parallel
          """)
  void theUsersCollectorWins(String variables, String collector) throws Exception {
    Files.writeString(folder.resolve("flags"), "-XX:+UseG1GC");
    assertThat(flags(variables)).contains("-XX:+Use" + collector + "GC");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          JAVA_TOOL_OPTIONS=-Xmx128m                              | MaxHeapSize=134217728
          JAVA_TOOL_OPTIONS=-XX:MaxRAMPercentage=25               | MaxRAMPercentage=25.000000
          JDK_JAVA_OPTIONS=-XX:MaxRAMPercentage=25                | MaxRAMPercentage=25.000000
          SLURM_STEP_TASKS_PER_NODE='1,8(x3)'                     | MaxRAMPercentage=10.000000
          SLURM_STEP_TASKS_PER_NODE='1,8(x3)' SLURM_NODEID=0      | MaxRAMPercentage=80.000000
          SLURM_STEP_TASKS_PER_NODE='1,8(x3),2' SLURM_NODEID=3    | MaxRAMPercentage=10.000000
          SLURM_STEP_TASKS_PER_NODE='8(x12),3,9' SLURM_NODEID=12  | MaxRAMPercentage=26.660000
          SLURM_STEP_TASKS_PER_NODE='2,128,4' SLURM_NODEID=7      | MaxRAMPercentage=0.620000
          SLURM_STEP_TASKS_PER_NODE='x,0,(x),4(x)' SLURM_NODEID=a | MaxRAMPercentage=80.000000
          SLURM_STEP_TASKS_PER_NODE=1 SLURM_NODEID=2 MPI_LOCALNRANKS=4 | MaxRAMPercentage=20.000000
          """)
  void theHeapIsTheUsersOrAFairShare(String variables, String flag) throws Exception {
    assertThat(flags(variables)).contains("-XX:" + flag);
  }

  @Test
  void bothLaunchersReadTheOneListOfOptions() throws Exception {
    assertThat(flags("MOTE_JAVA_OPTS=")).contains("-XX:CompileCommand=quiet");
    assertThat(LAUNCHER.resolve("mote.cmd"))
        .content()
        .contains("\"@%~dp0..\\launcher\\jvm.options\"", "-Dmote.terminal=")
        .doesNotContain("CompileCommand");
  }
}
