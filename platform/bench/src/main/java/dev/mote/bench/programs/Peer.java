package dev.mote.bench.programs;

import java.nio.file.Path;
import java.util.Optional;

/** Another simulator, which runs the same scenes as mote. */
public interface Peer {
  /** Its program, if one that can run the scene is installed. */
  Optional<Path> find(BenchSetup setup);

  /** Says that it is missing, and how to install it. */
  String advice();

  /** Times a scene on one core, by the peer's own clock around the steps. */
  Timing time(BenchSetup setup, Path program, Workload scene);

  static String fromCondaForge(String title, String folder, String wanted) {
    return """
    %s is missing. Install it, and say where it is:
      micromamba create -y -p ~/%s -c conda-forge '%s'
      platform/bench/run --peers ~/%s/bin\
    """
        .formatted(title, folder, wanted, folder);
  }
}
