package dev.mote.bench.programs;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** HOOMD-blue on the CPU, for {@code lj3d} and {@code soft2d}. */
public record Hoomd() implements Peer {
  private static final List<String> PROBE =
      List.of("-c", "import importlib.util as u; print(u.find_spec('hoomd') is not None)");

  @Override
  public Optional<Path> find(BenchSetup setup) {
    return setup
        .findAll("python3")
        .filter(python -> setup.runOnOneCore(python, PROBE, Map.of()).text().contains("True"))
        .findFirst();
  }

  @Override
  public String advice() {
    return Peer.fromCondaForge("HOOMD-blue", "hoomd", "hoomd=*=cpu*");
  }

  @Override
  public Timing time(BenchSetup setup, Path python, Workload scene) {
    long steps = setup.timedSteps(scene);
    List<String> arguments =
        List.of(
            "timed_hoomd.py", scene.name(), String.valueOf(scene.size()), String.valueOf(steps));
    ProgramOutput output = setup.runOnOneCore(python, arguments, Map.of());
    return Timing.of(output.last("^HOOMD-blue \\S+$").group(), steps, output);
  }
}
