package dev.mote.bench;

import dev.mote.api.MoteException;
import dev.mote.bench.programs.BenchSetup;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/**
 * A measure whose programs read a starting state, which a script first writes to {@code target}.
 */
record PreparedMeasure(String script, Measure measure) implements Measure {
  @Override
  public String name() {
    return measure.name();
  }

  @Override
  public List<String> take(BenchSetup setup) {
    try {
      Files.createDirectories(setup.input("../target"));
    } catch (IOException failure) {
      throw new MoteException(failure.toString(), null, failure);
    }
    setup.runUnpinned(List.of("run", script));
    return measure.take(setup);
  }
}
