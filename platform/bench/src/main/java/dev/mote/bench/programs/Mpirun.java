package dev.mote.bench.programs;

import dev.mote.api.MoteException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts ranks on this machine, which talk through shared memory. */
public record Mpirun(BenchSetup setup, Path launcher) {
  public static Mpirun find(BenchSetup setup) {
    return new Mpirun(
        setup,
        setup
            .find("mpirun")
            .orElseThrow(() -> new MoteException("mpirun is missing: install Open MPI or MPICH")));
  }

  /** The one that a program was installed with, if there is one. */
  static Mpirun beside(BenchSetup setup, Path program) {
    Path own = program.resolveSibling("mpirun");
    return Files.isExecutable(own) ? new Mpirun(setup, own) : find(setup);
  }

  public ProgramOutput run(int ranks, Path program, List<String> arguments) {
    Map<String, String> environment = new HashMap<>(Lammps.ENVIRONMENT);
    environment.put("OMPI_MCA_btl", "self,vader");
    environment.put("UCX_TLS", "self,sm");
    if (ranks > Runtime.getRuntime().availableProcessors()) {
      environment.put("OMPI_MCA_rmaps_base_oversubscribe", "1");
      environment.put("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe");
    }
    List<String> command = new ArrayList<>(List.of("-n", "" + ranks, program.toString()));
    command.addAll(arguments);
    return setup.runUnpinned(launcher, command, environment);
  }
}
