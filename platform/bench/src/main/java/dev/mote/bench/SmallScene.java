package dev.mote.bench;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What a scene of few particles costs: its steps a second, and the fountain from start to end. */
record SmallScene() implements Measure {
  private static final Scene SCENE = new Scene("small", 39, 50_000);

  @Override
  public String name() {
    return SCENE.name();
  }

  @Override
  public List<String> take(Rig rig) {
    // These come first, so that the fountain finds mote built and the file cache warm.
    List<Timing> runs =
        Stream.generate(() -> MoteProgram.onOneCore(rig, SCENE).timing())
            .limit(rig.repeats())
            .toList();
    Spread rate = Spread.of(runs.stream().mapToDouble(run -> (double) run.steps() / run.seconds()));
    Spread whole = Spread.of(DoubleStream.generate(() -> fountain(rig)).limit(rig.repeats()));
    return List.of(
        "small: " + runs.getFirst().extent(),
        "  " + rate.text(0) + " steps a second on one core",
        "  " + whole.text(2) + " s for the whole of mote run scripts/fountain.js, not pinned");
  }

  private static double fountain(Rig rig) {
    long began = System.nanoTime();
    var _ = rig.runUnpinned(List.of("run", "../../../scripts/fountain.js"));
    return (double) (System.nanoTime() - began) / 1e9;
  }
}
