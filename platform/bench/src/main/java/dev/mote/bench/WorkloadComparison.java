package dev.mote.bench;

import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.MedianRange;
import dev.mote.bench.programs.MoteProgram;
import dev.mote.bench.programs.MoteProgram.Run;
import dev.mote.bench.programs.Timing;
import dev.mote.bench.programs.Workload;
import java.util.ArrayList;
import java.util.List;

/** The cost of a particle's step on one core in a harder scene, over that in a plain one. */
record WorkloadComparison(String name, Workload plain, Workload harder) implements Measure {
  @Override
  public List<String> take(BenchSetup setup) {
    List<Run> plains = new ArrayList<>();
    List<Run> harders = new ArrayList<>();
    for (int repeat = 0; repeat < setup.repeats(); repeat++) {
      plains.add(MoteProgram.onOneCore(setup, plain));
      harders.add(MoteProgram.onOneCore(setup, harder));
    }
    MedianRange ratio = Timing.costRatio(timings(harders), timings(plains));
    return List.of(
        name + ": one scene beside another, on one core",
        rows(plain, plains),
        rows(harder, harders),
        "  the second costs " + ratio.text(2) + " times as much a particle");
  }

  private static String rows(Workload scene, List<Run> runs) {
    return "  %s.js, %s: %s checks a particle\n  %s"
        .formatted(
            scene.name(),
            runs.getFirst().timing().extent(),
            MedianRange.of(runs.stream().mapToDouble(Run::checks)).text(1),
            Timing.row(timings(runs)));
  }

  private static List<Timing> timings(List<Run> runs) {
    return runs.stream().map(Run::timing).toList();
  }
}
