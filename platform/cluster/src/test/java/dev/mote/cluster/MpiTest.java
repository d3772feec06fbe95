package dev.mote.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The collectives on real ranks, under each MPI that is installed. */
class MpiTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"mpirun.openmpi, Open MPI v", "mpirun.mpich, MPICH "})
  void threeRanksExchangeBitsAndAllocateNothing(String mpirun, String library) throws Exception {
    assertThat(exercise(Map.of(), mpirun, "-n", "3"))
        .startsWith(library)
        .endsWith(
            """
            [3, 3298534883328][2, -1]
            [1.0, 2.0, 20.0]
            Traffic[calls=4, messages=3, bytes=8000032]
            0 faults, 0 bytes a round
            """);
  }

  @Test
  void theOtherFamilysLibraryIsRefused() throws Exception {
    requireInstalled("mpirun.openmpi");
    assertThat(exercise(Map.of("MOTE_MPI_LIBRARY", "libmpi.so.40"), "mpirun.mpich", "-n", "1"))
        .contains("a library of Open MPI, but this process was started by the mpirun of MPICH");
  }

  @Test
  void aLibraryThatJoinsNobodyIsRefused() throws Exception {
    requireInstalled("mpirun.mpich");
    var srun = Map.of("SLURM_STEP_NUM_TASKS", "4", "MOTE_MPI_LIBRARY", "libmpich.so.12");
    assertThat(exercise(srun, "env")).contains("4 processes were started", "joined only 1");
  }

  private static void requireInstalled(String program) {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program))),
        () -> {
          System.err.println("Skipping a test of MPI: " + program + " is not installed.");
          return program + " is not installed";
        });
  }

  private String exercise(Map<String, String> variables, String... launcher)
      throws IOException, InterruptedException {
    requireInstalled(launcher[0]);
    List<String> command = new ArrayList<>(List.of(launcher));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(Exercise.class.getName(), "1000000"));
    Path output = folder.resolve("output");
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(variables);
    builder
        .environment()
        .putAll(
            Map.of(
                "OMPI_ALLOW_RUN_AS_ROOT", "1",
                "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1",
                "OMPI_MCA_rmaps_base_oversubscribe", "1",
                "PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe",
                "OMPI_MCA_pml", "ob1",
                "OMPI_MCA_btl", "self,vader",
                "UCX_TLS", "self,sm"));
    Process process = builder.redirectOutput(output.toFile()).start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("ended").isTrue();
    } finally {
      process.destroy();
    }
    return Files.readString(output);
  }
}
