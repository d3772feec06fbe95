package dev.mote.bench;

import dev.mote.bench.programs.BenchSetup;
import java.util.List;

/** One thing that the benchmark command measures. */
interface Measure {
  /** The word that selects it on the command line. */
  String name();

  /** Takes the measurements, and returns the lines that report them. */
  List<String> take(BenchSetup setup);

  static double seconds(Runnable work) {
    long began = System.nanoTime();
    work.run();
    return (double) (System.nanoTime() - began) / 1e9;
  }
}
