package dev.mote.app;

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

/** Real ranks of mote on this machine. The property {@code mote.mpirun} names the launcher. */
record Mpirun(Process process, Path output) implements AutoCloseable {
  record Ended(int status, List<String> lines) {
    List<String> starting(String start) {
      return lines.stream().filter(line -> line.startsWith(start)).toList();
    }
  }

  private static final String PROGRAM = System.getProperty("mote.mpirun", "mpirun");

  /** Through shared memory, as any user, and with more ranks than cores. */
  private static final Map<String, String> ENVIRONMENT =
      Map.of(
          "OMPI_MCA_btl", "self,vader",
          "OMPI_MCA_pml", "ob1",
          "UCX_TLS", "self,sm",
          "OMPI_ALLOW_RUN_AS_ROOT", "1",
          "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1",
          "OMPI_MCA_rmaps_base_oversubscribe", "1",
          "PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe");

  /** A launcher that was asked for by name must be there. */
  static void assumeInstalled() {
    boolean wanted =
        System.getProperty("mote.mpirun") != null
            || Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, PROGRAM)));
    if (!wanted) {
      System.err.println("Skipping a test of --mpi: mpirun is not installed.");
    }
    assumeTrue(wanted, "mpirun is not installed");
  }

  static Mpirun start(int ranks, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(PROGRAM, "-n", "" + ranks));
    command.addAll(RunFolder.java());
    command.addAll(List.of(arguments));
    Path output = Files.createTempFile("mote-ranks", ".txt");
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(ENVIRONMENT);
    return new Mpirun(builder.redirectOutput(output.toFile()).start(), output);
  }

  static Ended run(int ranks, String... arguments) throws IOException, InterruptedException {
    try (Mpirun job = start(ranks, arguments)) {
      return job.await();
    }
  }

  Ended await() throws IOException, InterruptedException {
    boolean ended = process.waitFor(2, TimeUnit.MINUTES);
    assertThat(ended).as("the end of a job that printed %s", Files.readString(output)).isTrue();
    return new Ended(process.exitValue(), Files.readAllLines(output));
  }

  /** Waits until the script has printed a word, and returns the ranks' processes. */
  List<ProcessHandle> ranksAfter(String word) throws IOException, InterruptedException {
    while (!Files.readString(output).contains(word)) {
      assertThat(process.waitFor(50, TimeUnit.MILLISECONDS)).as(Files.readString(output)).isFalse();
    }
    return process
        .descendants()
        .filter(each -> each.info().command().orElse("").endsWith("java"))
        .toList();
  }

  @Override
  public void close() throws IOException {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroy();
    Files.delete(output);
  }
}
