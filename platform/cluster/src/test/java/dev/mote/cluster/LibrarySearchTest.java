package dev.mote.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibrarySearchTest {
  private static final Launch HYDRA =
      Launch.of(Map.of("MPI_LOCALNRANKS", "2", "PMI_SIZE", "8", "SLURM_STEP_NUM_TASKS", "4"));

  @Test
  void anMpirunInsideASlurmJobDecidesFamilyAndSize() {
    assertThat(HYDRA.families()).containsExactly(Family.MPICH);
    assertThat(HYDRA.size()).isEqualTo(8);
  }

  @Test
  void srunCountsTheTasksOfItsStepAndABatchScriptIsAlone() {
    Launch step = Launch.of(Map.of("SLURM_STEP_NUM_TASKS", "6", "SLURM_PROCID", "5"));
    assertThat(List.of(step.rank(), step.size())).containsExactly(5, 6);
    assertThat(Launch.of(Map.of("SLURM_NTASKS", "6", "SLURM_PROCID", "0")).size()).isEqualTo(1);
  }

  @Test
  void theLaunchersOwnLibraryComesBeforeTheSystems(@TempDir Path prefix) throws IOException {
    Path lib = Files.createDirectory(prefix.resolve("lib"));
    Files.createFile(lib.resolve("libmpi.so.40"));
    Path own = Files.createFile(lib.resolve("libmpi.so.12"));
    List<Path> ancestors = List.of(Path.of("/bin/sh"), prefix.resolve("bin/hydra_pmi_proxy"));
    assertThat(LibrarySearch.candidates(HYDRA, ancestors, ""))
        .startsWith(own.toString(), "libmpich.so.12")
        .noneMatch(file -> file.endsWith(".40"));
  }

  @Test
  void withNoLibraryItSaysWhatToInstall() {
    assertThat(LibrarySearch.missing(Launch.of(Map.of())))
        .hasMessageContaining("the package openmpi-bin or mpich");
    assertThatThrownBy(() -> LibrarySearch.find(HYDRA, Map.of("MOTE_MPI_LIBRARY", "libm.so.6")))
        .hasMessageContaining("'libm.so.6', which does not load as a library of Open MPI or MPICH");
  }
}
