package dev.mote.bench.validation;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.Lammps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs of LAMMPS with its own potentials, which give hot states and their energies, forces and
 * pressures.
 */
final class MetalReferences implements ValidationInputs {
  static final String SCRIPT = "metals";
  private static final Lammps LAMMPS = new Lammps("eam/alloy");

  /** Where Debian's lammps-data puts them. */
  private static final Path POTENTIALS = Path.of("/usr/share/lammps/potentials");

  private record Metal(String file, String style, List<String> elements, double spacing) {}

  /** The alloys take their elements in another order than their files do. */
  private static final List<Metal> METALS =
      List.of(
          new Metal("Cu_u3.eam", "eam", List.of("Cu"), 3.615),
          new Metal("CuNi.eam.alloy", "eam/alloy", List.of("Cu", "Ni"), 3.6),
          new Metal("AlFe_mm.eam.fs", "eam/fs", List.of("Fe", "Al"), 3.75));

  private final BenchSetup setup = new BenchSetup();

  @Override
  public Optional<String> reasonToSkip() {
    return Files.isDirectory(POTENTIALS) && LAMMPS.find(setup).isPresent()
        ? Optional.empty()
        : Optional.of("it needs lmp on PATH, with the package MANYBODY, and " + POTENTIALS);
  }

  @Override
  public Map<String, String> writeInto(Path folder) throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<Map<String, Object>> cases = new ArrayList<>();
    for (Metal metal : METALS) {
      String file = POTENTIALS.resolve(metal.file()).toString();
      String out = folder.resolve(metal.file()).toString();
      cases.add(
          Map.of(
              "name",
              metal.file(),
              "style",
              metal.style(),
              "file",
              file,
              "elements",
              metal.elements(),
              "out",
              out,
              "reference",
              json.readTree(run(metal, file, out))));
    }
    return Map.of("cases", json.writeValueAsString(cases));
  }

  private String run(Metal metal, String file, String out) {
    List<String> arguments =
        new ArrayList<>(List.of("-in", "../validation/metals.lmp", "-log", "none", "-nocite"));
    Map.of(
            "style",
            metal.style(),
            "file",
            file,
            "start",
            quoted(out + "-start.dump"),
            "end",
            quoted(out + "-end.dump"),
            "types",
            metal.elements().size(),
            "spacing",
            metal.spacing(),
            "elements",
            metal.style().equals("eam") ? " " : String.join(" ", metal.elements()))
        .forEach((name, value) -> arguments.addAll(List.of("-var", name, value.toString())));
    return setup
        .runUnpinned(LAMMPS.find(setup).orElseThrow(), arguments, Lammps.ENVIRONMENT)
        .last("^reference (.*)$")
        .group(1);
  }

  /** LAMMPS splits a command into words after it puts a variable in. */
  private static String quoted(String path) {
    return '"' + path + '"';
  }
}
