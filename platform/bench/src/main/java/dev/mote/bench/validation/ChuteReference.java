package dev.mote.bench.validation;

import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.Lammps;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A run of LAMMPS, which gives the chute's starting state and its energies from there. */
final class ChuteReference implements ValidationInputs {
  static final String SCRIPT = "chute";
  private static final Lammps LAMMPS = new Lammps("gran/hooke/history");
  private static final Pattern ENERGIES = Pattern.compile("(?m)^energies (\\S+) (\\S+)$");

  private final BenchSetup setup = new BenchSetup();

  @Override
  public Optional<String> reasonToSkip() {
    return LAMMPS.find(setup).isPresent()
        ? Optional.empty()
        : Optional.of("it needs lmp on PATH, with the package GRANULAR");
  }

  @Override
  public Map<String, String> writeInto(Path folder) {
    String start = folder.resolve("chute.data").toString();
    // LAMMPS splits a command into words after it puts a variable in, so a path needs quotes.
    String quoted = '"' + start + '"';
    List<String> arguments =
        List.of(
            "-in", "../validation/chute.lmp", "-log", "none", "-nocite", "-var", "start", quoted);
    String output =
        setup.runUnpinned(LAMMPS.find(setup).orElseThrow(), arguments, Lammps.ENVIRONMENT).text();
    return Map.of("start", start, "moving", series(output, 1), "turning", series(output, 2));
  }

  private static String series(String output, int column) {
    return ENERGIES
        .matcher(output)
        .results()
        .map(row -> row.group(column))
        .collect(Collectors.joining(",", "[", "]"));
  }
}
