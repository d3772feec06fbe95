package dev.mote.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Times a scene as an ordinary script, through the launcher. */
final class MoteProgram {
  /**
   * What {@code timed.js} prints.
   *
   * @param checks the distances computed for each particle in the last step
   * @param ended when timing ended, in milliseconds since 1970
   * @param hash of the world at the step of the timing's state
   */
  record Run(Timing timing, double checks, long ended, String hash) {
    double nanos() {
      return timing.nanosPerParticleStep();
    }
  }

  private MoteProgram() {}

  static Run onOneCore(Rig rig, Scene scene) {
    return onOneCore(rig, scene, Map.of());
  }

  static Run onOneCore(Rig rig, Scene scene, Map<String, String> environment) {
    return read(
        rig, scene, rig.runOnOneCore(rig.launcher(), arguments(rig, scene, 1), environment));
  }

  static Run unpinned(Rig rig, Scene scene, int threads) {
    return read(rig, scene, rig.runUnpinned(arguments(rig, scene, threads)));
  }

  static Run onRanks(Rig rig, Scene scene, Mpirun mpirun, int ranks) {
    List<String> arguments = new ArrayList<>(arguments(rig, scene, 1));
    arguments.add("--mpi");
    return read(rig, scene, mpirun.run(ranks, rig.launcher(), arguments));
  }

  private static List<String> arguments(Rig rig, Scene scene, int threads) {
    return List.of(
        "run",
        "timed.js",
        "--threads=" + threads,
        "--set=scene=" + scene.name() + ".js",
        "--set=size=" + scene.size(),
        "--set=steps=" + rig.timedSteps(scene),
        "--set=warmUp=" + rig.warmUpSeconds());
  }

  private static Run read(Rig rig, Scene scene, Output output) {
    double[] after = output.numbers("^checks (\\S+) ended (\\S+)");
    return new Run(
        Timing.of("mote", rig.timedSteps(scene), output),
        after[0],
        (long) after[1],
        output.last(" hash (\\S+)$").group(1));
  }
}
