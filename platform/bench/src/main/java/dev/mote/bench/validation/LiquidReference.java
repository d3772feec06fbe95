package dev.mote.bench.validation;

import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.Lammps;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A run of LAMMPS, which samples a liquid's volume at constant pressure and its stress under shear.
 */
final class LiquidReference implements ValidationInputs {
  static final String SCRIPT = "npt-and-shear";

  private static final Lammps LAMMPS = new Lammps("lj/cut");
  private static final Pattern SAMPLE = Pattern.compile("(?m)^sample (\\w+) (\\S+)$");

  private final BenchSetup setup = new BenchSetup();

  @Override
  public Optional<String> reasonToSkip() {
    return LAMMPS.find(setup).isPresent() ? Optional.empty() : Optional.of("it needs lmp on PATH");
  }

  /** Gives a JSON array for each quantity. */
  @Override
  public Map<String, String> writeInto(Path folder) {
    String melted = "\"" + folder.resolve("liquid.restart") + "\"";
    List<String> arguments =
        List.of(
            "-in",
            "../validation/" + SCRIPT + ".lmp",
            "-log",
            "none",
            "-nocite",
            "-var",
            "melted",
            melted);
    return SAMPLE
        .matcher(
            setup
                .runUnpinned(LAMMPS.find(setup).orElseThrow(), arguments, Lammps.ENVIRONMENT)
                .text())
        .results()
        .collect(
            Collectors.groupingBy(
                row -> row.group(1),
                Collectors.mapping(row -> row.group(2), Collectors.joining(",", "[", "]"))));
  }
}
