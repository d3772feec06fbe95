package dev.mote.bench.validation;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mote.api.Engine;
import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.Lammps;
import dev.mote.core.Mote;
import dev.mote.io.BuiltInFormats;
import dev.mote.io.FileStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs of LAMMPS on data files of its own examples, and on the copies that mote saves of them. */
final class ForceFieldReference implements ValidationInputs {
  static final String SCRIPT = "force-field";

  private static final Lammps LAMMPS = new Lammps("cvff");
  private static final int STEPS = 100;
  private static final String CHARGED = "lj/cut/coul/cut";
  private static final String PEPTIDE = "peptide/data.peptide";

  /**
   * @param pair the pair style; the micelles begin with overlaps, so theirs is soft
   * @param shear how far both programs tilt an upright box, as a share of its length
   * @param path under the folder of examples
   */
  private record Example(
      String name,
      String style,
      int dimensions,
      String pair,
      double range,
      double shear,
      String path) {}

  private static final List<Example> EXAMPLES =
      List.of(
          new Example("peptide", "full", 3, CHARGED, 6, 0.3, PEPTIDE),
          new Example("chain", "bond", 3, "lj/cut", 1.5, 0, "COUPLE/multiple/data.chain"),
          new Example("micelle", "bond", 2, "soft", 1, 0.2, "micelle/data.micelle"),
          new Example("water", "full", 3, CHARGED, 6, 0, "HEAT/data.spce"),
          new Example("mil53", "full", 3, CHARGED, 3, 0, "PACKAGES/yaff/mil53al/lammps.data"),
          new Example("tatb", "charge", 3, CHARGED, 4, 0, "reaxff/data.tatb"));

  private final BenchSetup setup = new BenchSetup();
  private final Path examples;

  ForceFieldReference(Path examples) {
    this.examples = examples.toAbsolutePath();
  }

  @Override
  public Optional<String> reasonToSkip() {
    return Files.exists(examples.resolve(PEPTIDE)) && LAMMPS.find(setup).isPresent()
        ? Optional.empty()
        : Optional.of(
            "it needs lmp on PATH, with the package MOLECULE, and its examples in " + examples);
  }

  @Override
  public Map<String, String> writeInto(Path folder) throws IOException {
    Path lammps = LAMMPS.find(setup).orElseThrow();
    ObjectMapper json = new ObjectMapper();
    ArrayNode systems = json.createArrayNode();
    for (Example example : EXAMPLES) {
      Path file = examples.resolve(example.path());
      Path out = folder.resolve(example.name());
      Path copy = Path.of(out + "-copy.data");
      saveCopy(file, copy);
      Map<String, Object> variables = variables(example, Files.readString(file));
      variables.put("steps", STEPS);
      run(lammps, SCRIPT, file, out, variables);
      variables.put("steps", 0);
      run(lammps, SCRIPT, copy, Path.of(out + "-copy"), variables);
      systems.add(json.<ObjectNode>valueToTree(variables).put("file", file.toString()));
    }
    run(lammps, "charmm", examples.resolve(PEPTIDE), folder.resolve("charmm"), Map.of());
    run(
        lammps,
        "charmm",
        folder.resolve("peptide-copy.data"),
        folder.resolve("charmm-copy"),
        Map.of());
    return Map.of("folder", folder.toString(), "systems", systems.toString());
  }

  private static void saveCopy(Path file, Path copy) {
    try (Engine engine = Mote.engine()) {
      BuiltInFormats.install(engine);
      FileStorage storage = new FileStorage(engine);
      storage.load(file);
      storage.save(copy);
    }
  }

  private static Map<String, Object> variables(Example example, String data) {
    Map<String, Object> variables = new HashMap<>();
    variables.put("name", example.name());
    variables.put("style", example.style());
    variables.put("pair", example.pair());
    variables.put("dimensions", example.dimensions());
    variables.put("range", example.range());
    variables.put("shear", example.shear());
    for (String kind : List.of("atom", "bond", "angle", "dihedral", "improper")) {
      Matcher types = Pattern.compile("(?m)^\\s*(\\d+)\\s+" + kind + " types").matcher(data);
      variables.put(kind + "s", types.find() ? types.group(1) : 0);
    }
    return variables;
  }

  private void run(Path lammps, String input, Path data, Path out, Map<String, Object> variables)
      throws IOException {
    // Those of an earlier run must not pass for this one's.
    Files.deleteIfExists(Path.of(out + ".js"));
    Files.deleteIfExists(Path.of(out + ".dump"));
    List<String> arguments =
        new ArrayList<>(
            List.of("-in", "../validation/" + input + ".lmp", "-log", "none", "-nocite"));
    // LAMMPS splits a command into words after it puts a variable in, so a path needs quotes.
    arguments.addAll(List.of("-var", "data", "\"" + data + "\""));
    arguments.addAll(List.of("-var", "results", "\"" + out + ".js\""));
    arguments.addAll(List.of("-var", "frames", "\"" + out + ".dump\""));
    variables.forEach((name, value) -> arguments.addAll(List.of("-var", name, value.toString())));
    setup.runUnpinned(lammps, arguments, Lammps.ENVIRONMENT);
  }
}
