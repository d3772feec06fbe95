package dev.mote.bench;

import dev.mote.api.MoteException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Times a scene in LAMMPS, by its own clock around the steps. */
final class Lammps {
  private static final String MISSING =
      """
      LAMMPS (lmp) is not on PATH. Install it, and say where it is:
        micromamba create -y -p ~/lammps -c conda-forge 'lammps=2025.07.22=cpu*openmpi*'
        platform/bench/run --peers ~/lammps/bin\
      """;

  /** One thread, and an Open MPI that needs no network and also starts as root. */
  private static final Map<String, String> ENVIRONMENT =
      Map.of(
          "OMP_NUM_THREADS", "1",
          "OMPI_ALLOW_RUN_AS_ROOT", "1",
          "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1",
          "OMPI_MCA_btl", "self",
          "OMPI_MCA_pml", "ob1");

  private Lammps() {}

  static Timing time(Rig rig, Scene scene) {
    Path program = rig.find("lmp").orElseThrow(() -> new MoteException(MISSING));
    long steps = rig.timedSteps(scene);
    String arguments =
        "-in "
            + scene.name()
            + ".lmp -log none -nocite -var size "
            + scene.size()
            + " -var steps "
            + steps;
    Output output = rig.runOnOneCore(program, List.of(arguments.split(" ", -1)), ENVIRONMENT);
    double[] state = output.numbers("^state (\\S+) (\\S+) (\\S+)$");
    return new Timing(
        output.last("^LAMMPS \\(.*\\)").group(),
        output.numbers("^Loop time of (\\S+)")[0],
        steps,
        (long) state[0],
        state[1],
        state[2]);
  }
}
