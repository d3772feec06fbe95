package dev.mote.bench.validation;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.Lammps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs of LAMMPS, which give hot liquids, and the minima that its FIRE finds from them. */
final class GlassReferences implements ValidationInputs {
  static final String SCRIPT = "glass";
  private static final Lammps LAMMPS = new Lammps("lj/cut");
  private static final int GLASSES = 3;

  /** The two files are from before and after the quench, and the energy is that of an atom. */
  record Glass(String hot, String cold, long iterations, double energy) {}

  private final BenchSetup setup = new BenchSetup();

  @Override
  public Optional<String> reasonToSkip() {
    return LAMMPS.find(setup).isPresent() ? Optional.empty() : Optional.of("it needs lmp on PATH");
  }

  @Override
  public Map<String, String> writeInto(Path folder) throws IOException {
    List<Glass> glasses =
        IntStream.rangeClosed(1, GLASSES).mapToObj(seed -> quench(folder, seed)).toList();
    return Map.of("glasses", new ObjectMapper().writeValueAsString(glasses));
  }

  private Glass quench(Path folder, int seed) {
    String hot = folder.resolve("liquid-" + seed + ".data").toString();
    String cold = folder.resolve("glass-" + seed + ".data").toString();
    List<String> arguments =
        new ArrayList<>(List.of("-in", "../validation/glass.lmp", "-log", "none", "-nocite"));
    // LAMMPS splits a command into words after it puts a variable in, so a path needs quotes.
    Map.of("seed", String.valueOf(seed), "hot", '"' + hot + '"', "cold", '"' + cold + '"')
        .forEach((name, value) -> arguments.addAll(List.of("-var", name, value)));
    double[] result =
        setup
            .runUnpinned(LAMMPS.find(setup).orElseThrow(), arguments, Lammps.ENVIRONMENT)
            .numbers("^quenched (\\S+) (\\S+)$");
    return new Glass(hot, cold, (long) result[0], result[1]);
  }
}
