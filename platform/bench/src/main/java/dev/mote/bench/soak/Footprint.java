package dev.mote.bench.soak;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** What this process holds after a full collection. */
record Footprint(long heapBytes, long classes, long threads) {
  /** The JDK makes a few classes, and JavaScript some nodes, for code that has become hot. */
  private static final Footprint SLACK = new Footprint(256 << 10, 20, 0);

  static Footprint now() {
    var memory = ManagementFactory.getMemoryMXBean();
    // The second frees what only the first one's dead class loaders and references held.
    memory.gc();
    memory.gc();
    return new Footprint(
        memory.getHeapMemoryUsage().getUsed(),
        ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
        ManagementFactory.getThreadMXBean().getThreadCount());
  }

  /** What has grown between two stretches of readings. */
  static List<String> grown(List<Footprint> early, List<Footprint> late) {
    Footprint before = floor(early);
    Footprint after = floor(late);
    List<String> grown = new ArrayList<>();
    if (after.heapBytes - before.heapBytes > SLACK.heapBytes) {
      grown.add("the heap by " + (after.heapBytes - before.heapBytes) / 1024 + " KiB");
    }
    if (after.classes - before.classes > SLACK.classes) {
      grown.add("the classes by " + (after.classes - before.classes));
    }
    if (after.threads - before.threads > SLACK.threads) {
      grown.add("the threads by " + (after.threads - before.threads));
    }
    return grown;
  }

  /** A leak lifts the least reading. A class that the JIT is still busy with lifts only one. */
  private static Footprint floor(List<Footprint> readings) {
    return new Footprint(
        least(readings, Footprint::heapBytes),
        least(readings, Footprint::classes),
        least(readings, Footprint::threads));
  }

  private static long least(List<Footprint> readings, ToLongFunction<Footprint> part) {
    return readings.stream().mapToLong(part).min().orElseThrow();
  }

  String text() {
    return String.format(
        Locale.ROOT, "%,8d KiB %,7d classes %3d threads", heapBytes / 1024, classes, threads);
  }
}
