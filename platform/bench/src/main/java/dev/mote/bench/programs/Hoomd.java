package dev.mote.bench.programs;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** HOOMD-blue on the CPU, for {@code lj3d} and {@code soft2d}. */
public record Hoomd() implements Peer {
  @Override
  public Optional<Path> find(BenchSetup setup) {
    return setup.findPythonWith("hoomd");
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
