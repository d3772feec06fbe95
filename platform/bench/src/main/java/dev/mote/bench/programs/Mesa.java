package dev.mote.bench.programs;

import dev.mote.bench.programs.AgentModel.Output;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Mesa, for the models of the ABM comparison. */
public record Mesa(Path python) {
  public static final String ADVICE = Peer.fromCondaForge("Mesa", "mesa", "mesa=3.3.1");

  public static Optional<Mesa> find(BenchSetup setup) {
    return setup.findPythonWith("mesa").map(Mesa::new);
  }

  /** Runs a model with the seeds from 1, in one process on one core. */
  public ProgramOutput run(BenchSetup setup, AgentModel model, Output output, int runs) {
    String mode = output.name().toLowerCase(Locale.ROOT);
    // -B leaves no cache of bytecode among the inputs.
    List<String> arguments =
        new ArrayList<>(List.of("-B", "mesa_runs.py", mode, model.script(), String.valueOf(runs)));
    arguments.addAll(model.settings());
    return setup.runOnOneCore(python, arguments, Map.of());
  }
}
