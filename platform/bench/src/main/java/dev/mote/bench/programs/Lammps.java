package dev.mote.bench.programs;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * LAMMPS, with the input that has the scene's name.
 *
 * @param style the pair style of that input, since builds differ in the styles that they have
 */
public record Lammps(String style) implements Peer {
  /** One thread, and an Open MPI that needs no network and also starts as root. */
  static final Map<String, String> ENVIRONMENT =
      Map.of(
          "OMP_NUM_THREADS", "1",
          "OMPI_ALLOW_RUN_AS_ROOT", "1",
          "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1",
          "OMPI_MCA_btl", "self",
          "OMPI_MCA_pml", "ob1");

  @Override
  public Optional<Path> find(BenchSetup rig) {
    return rig.findAll("lmp").filter(program -> hasStyle(rig, program)).findFirst();
  }

  private boolean hasStyle(BenchSetup rig, Path program) {
    String help = rig.runOnOneCore(program, List.of("-h"), ENVIRONMENT).text();
    return List.of(help.split("\\s+", -1)).contains(style);
  }

  @Override
  public String advice() {
    String title = "LAMMPS (lmp) with the pair style " + style;
    return Peer.fromCondaForge(title, "lammps", "lammps=2025.07.22=cpu*openmpi*");
  }

  @Override
  public Timing time(BenchSetup rig, Path program, Workload scene) {
    return read(rig, scene, rig.runOnOneCore(program, arguments(rig, scene), ENVIRONMENT));
  }

  public Timing timeOnRanks(BenchSetup rig, Path program, Workload scene, int ranks) {
    return read(rig, scene, Mpirun.beside(rig, program).run(ranks, program, arguments(rig, scene)));
  }

  private static List<String> arguments(BenchSetup rig, Workload scene) {
    String arguments =
        "-in %s.lmp -log none -nocite -var size %s -var steps %s"
            .formatted(scene.name(), scene.size(), rig.timedSteps(scene));
    return List.of(arguments.split(" ", -1));
  }

  private Timing read(BenchSetup rig, Workload scene, ProgramOutput output) {
    double[] state = output.numbers("^state (\\S+) (\\S+) (\\S+)$");
    return new Timing(
        output.last("^LAMMPS \\(.*\\)").group() + ", " + style,
        output.numbers("^Loop time of (\\S+)")[0],
        rig.timedSteps(scene),
        (long) state[0],
        state[1],
        state[2]);
  }
}
