package dev.mote.bench;

import java.util.List;
import java.util.Map;

/** Times a scene as an ordinary script, through the launcher. */
final class MoteProgram {
  private MoteProgram() {}

  static Timing time(Rig rig, Scene scene) {
    long steps = rig.timedSteps(scene);
    List<String> arguments =
        List.of(
            "run",
            "timed.js",
            "--threads=1",
            "--set=scene=" + scene.name() + ".js",
            "--set=size=" + scene.size(),
            "--set=steps=" + steps,
            "--set=warmUp=" + rig.warmUpSeconds());
    double[] timed =
        rig.runOnOneCore(rig.launcher(), arguments, Map.of())
            .numbers("^timed (\\S+) (\\S+) (\\S+) (\\S+)$");
    return new Timing("mote", timed[0], steps, (long) timed[1], timed[2], timed[3]);
  }
}
