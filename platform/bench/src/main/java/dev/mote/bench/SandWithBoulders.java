package dev.mote.bench;

import dev.mote.api.Engine;
import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.MedianRange;
import dev.mote.core.Mote;
import dev.mote.script.host.ScriptHost;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The gallery's hourglass, with and without ten grains 20 times the size of the others. */
record SandWithBoulders(String name) implements Measure {
  private static final int GRAINS = 100_000;
  private static final int WARM_UP_BATCHES = 15;

  /** Short turns spread the machine's noise over both worlds. */
  private static final int BATCH = 10;

  private static final int BATCHES_PER_REPEAT = 6;

  @Override
  public List<String> take(BenchSetup setup) {
    Path script = setup.launcher().resolveSibling("scripts/sand.js");
    PrintStream out = System.out;
    double[] plain = new double[setup.repeats()];
    double[] mixed = new double[setup.repeats()];
    try (Engine plainEngine = engine(0);
        Engine mixedEngine = engine(10);
        ScriptHost plainHost = new ScriptHost(plainEngine, out);
        ScriptHost mixedHost = new ScriptHost(mixedEngine, out)) {
      plainHost.evaluate(script);
      mixedHost.evaluate(script);
      for (int batch = 0; batch < WARM_UP_BATCHES; batch++) {
        plainHost.step(BATCH);
        mixedHost.step(BATCH);
      }
      for (int batch = 0; batch < BATCHES_PER_REPEAT * plain.length; batch++) {
        plain[batch / BATCHES_PER_REPEAT] += Measure.seconds(() -> plainHost.step(BATCH));
        mixed[batch / BATCHES_PER_REPEAT] += Measure.seconds(() -> mixedHost.step(BATCH));
      }
    }
    MedianRange ratio =
        MedianRange.of(IntStream.range(0, plain.length).mapToDouble(i -> mixed[i] / plain[i]));
    return List.of(
        "sand: " + GRAINS + " grains on two threads, not pinned, " + BATCH + " steps at a time",
        "  alone              " + rate(plain).text(0) + " steps a second",
        "  with ten boulders  " + rate(mixed).text(0) + " steps a second",
        "  with them a step takes " + ratio.text(2) + " times as long");
  }

  private static Engine engine(int boulders) {
    Engine engine = Mote.engine(Engine.Settings.defaults().withThreads(2));
    engine.parameters().override("grains", Integer.toString(GRAINS));
    engine.parameters().override("boulders", Integer.toString(boulders));
    return engine;
  }

  private static MedianRange rate(double[] seconds) {
    return MedianRange.of(Arrays.stream(seconds).map(taken -> BATCH * BATCHES_PER_REPEAT / taken));
  }
}
