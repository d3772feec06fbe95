package dev.mote.bench.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** GROMACS, for {@code lj3d}. Its defaults assume real units, so the liquid becomes argon. */
public record Gromacs() implements Peer {
  /** In nanometres, as in {@code argon.top}. */
  private static final double SIGMA = 0.34;

  private static final double CELL = SIGMA * Math.cbrt(4 / 0.8442);

  /** ε/k and ε/σ³, for an ε of 1 kJ/mol. */
  private static final double KELVINS = 120.272;

  private static final double BARS = 16.6054 / (SIGMA * SIGMA * SIGMA);

  @Override
  public Optional<Path> find(BenchSetup setup) {
    return setup.find("gmx");
  }

  @Override
  public String advice() {
    return Peer.fromCondaForge("GROMACS (gmx)", "gromacs", "gromacs=*=nompi_h*");
  }

  @Override
  public Timing time(BenchSetup setup, Path program, Workload scene) {
    long steps = setup.timedSteps(scene);
    int count = 4 * scene.size() * scene.size() * scene.size();
    ProgramOutput log = BenchSetup.inScratch(folder -> run(setup, program, folder, scene, count));
    // The log wraps its table of energies, with each row of names above its row of numbers.
    ProgramOutput settled =
        new ProgramOutput(log.last("(?s)Step +Time\\s+100 .*?Energies(.*?)\n\n").group(1));
    return new Timing(
        "GROMACS %s, %s precision, %s"
            .formatted(
                log.last("^GROMACS version: +(\\S+)").group(1),
                log.last("^Precision: +(\\S+)").group(1),
                log.last("^SIMD instructions: +(\\S+)").group(1)),
        log.numbers("^ +Time: +\\S+ +(\\S+)")[0],
        steps,
        count,
        entry(settled, "Temperature") / KELVINS,
        entry(settled, "Pressure (bar)") / BARS);
  }

  /** The number under a name, with which it shares its last column. */
  static double entry(ProgramOutput table, String name) {
    var rows = table.last("^(.*\\Q" + name + "\\E).*\n(.*)$");
    return new ProgramOutput(rows.group(2).substring(0, rows.group(1).length()))
        .numbers("(\\S+)$")[0];
  }

  private static ProgramOutput run(
      BenchSetup setup, Path program, Path folder, Workload scene, int count) throws IOException {
    String files = folder.resolve("argon").toString();
    Files.writeString(Path.of(files + ".gro"), crystal(scene.size(), count));
    Files.writeString(
        Path.of(files + ".top"), Files.readString(setup.input("argon.top")) + "Ar " + count + "\n");
    List<String> prepare =
        List.of("grompp", "-f", "argon.mdp", "-c", files, "-p", files, "-o", files, "-po", files);
    var _ = setup.runOnOneCore(program, prepare, Map.of());
    String steps = String.valueOf(100 + setup.timedSteps(scene));
    List<String> simulate =
        List.of(
            "mdrun",
            "-deffnm",
            files,
            "-nsteps",
            steps,
            "-resetstep",
            "100",
            "-nt",
            "1",
            "-nb",
            "cpu",
            "-noconfout");
    var _ = setup.runOnOneCore(program, simulate, Map.of("OMP_NUM_THREADS", "1"));
    return new ProgramOutput(Files.readString(Path.of(files + ".log")));
  }

  /**
   * In the fixed columns of a .gro file. An fcc crystal is the even points of a finer cubic one.
   */
  private static String crystal(int cells, int count) {
    StringBuilder text = new StringBuilder("lj3d\n" + count + "\n");
    int side = 2 * cells;
    double half = CELL / 2;
    for (int x = 0; x < side; x++) {
      for (int y = 0; y < side; y++) {
        for (int z = (x + y) % 2; z < side; z += 2) {
          text.append("    1Ar      Ar    1")
              .append(
                  String.format(Locale.ROOT, "%8.3f%8.3f%8.3f\n", x * half, y * half, z * half));
        }
      }
    }
    return text + (" " + cells * CELL).repeat(3) + "\n";
  }
}
