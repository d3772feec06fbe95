package dev.mote.bench;

import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.MedianRange;
import dev.mote.bench.programs.MoteProgram;
import dev.mote.bench.programs.Timing;
import dev.mote.bench.programs.Workload;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What a scene of few particles costs: its steps a second, and the fountain from start to end. */
record SmallScene(String name) implements Measure {
  private static final Workload SCENE = new Workload("small", 39, 50_000);

  @Override
  public List<String> take(BenchSetup setup) {
    // These come first, so that the fountain finds mote built and the file cache warm.
    List<Timing> runs =
        Stream.generate(() -> MoteProgram.onOneCore(setup, SCENE).timing())
            .limit(setup.repeats())
            .toList();
    MedianRange rate =
        MedianRange.of(runs.stream().mapToDouble(run -> (double) run.steps() / run.seconds()));
    MedianRange whole =
        MedianRange.of(DoubleStream.generate(() -> fountain(setup)).limit(setup.repeats()));
    return List.of(
        "small: " + runs.getFirst().extent(),
        "  " + rate.text(0) + " steps a second on one core",
        "  " + whole.text(2) + " s for the whole of mote run scripts/fountain.js, not pinned");
  }

  private static double fountain(BenchSetup setup) {
    return Measure.seconds(() -> setup.runUnpinned(List.of("run", "../../../scripts/fountain.js")));
  }
}
