package dev.mote.bench;

import dev.mote.api.Engine;
import dev.mote.bench.programs.Mpirun;
import dev.mote.cluster.Mpi;
import dev.mote.cluster.Traffic;
import dev.mote.core.Mote;
import dev.mote.script.host.ScriptHost;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Runs on each rank, and reports what the busiest sends in a step, or the fullest holds. */
final class RankProbe {
  private static final int SETTLING_STEPS = 100;
  private static final int COUNTED_STEPS = 200;
  private static final int MILLIS_BETWEEN_COLLECTIONS = 50;

  private RankProbe() {}

  /** Starts the ranks, and returns their line. The subject is "traffic" or "memory". */
  static String run(Mpirun mpirun, int ranks, String subject, String script) {
    List<String> arguments =
        List.of(
            "--add-modules=jdk.incubator.vector",
            "--enable-native-access=ALL-UNNAMED",
            "-XX:+UseSerialGC",
            "-XX:MarkSweepAlwaysCompactCount=1",
            "-cp",
            System.getProperty("java.class.path"),
            RankProbe.class.getName(),
            subject,
            script);
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    return mpirun.run(ranks, java, arguments).last("^  \\S+ on .*").group();
  }

  public static void main(String[] arguments) {
    Path script = Path.of(arguments[1]);
    PrintStream out = System.out;
    // Scalar kernels send the same, and need no long warm-up on ranks that share a core.
    var settings = Engine.Settings.defaults().withThreads(1).withMode(Engine.Mode.SCALAR);
    try (Mpi mpi = Mpi.start();
        Engine engine = Mote.engine(settings, mpi);
        ScriptHost host = new ScriptHost(engine, out)) {
      engine
          .team()
          .together(() -> {
            String found =
                arguments[0].equals("traffic")
                    ? traffic(mpi, host, script)
                    : memory(mpi, host, script);
            if (mpi.rank() == 0) {
              out.println("  " + script + " on " + mpi.size() + ": " + found);
            }
          });
    }
  }

  private static String traffic(Mpi mpi, ScriptHost host, Path script) {
    host.evaluate(script);
    host.step(SETTLING_STEPS);
    Traffic before = mpi.traffic();
    host.step(COUNTED_STEPS);
    Traffic after = mpi.traffic();
    long[] most = {
      after.calls() - before.calls(),
      after.messages() - before.messages(),
      after.bytes() - before.bytes()
    };
    mpi.max(most);
    return String.format(
        Locale.ROOT,
        "%.1f collectives, %.1f messages and %,d bytes from a rank in a step",
        (double) most[0] / COUNTED_STEPS,
        (double) most[1] / COUNTED_STEPS,
        most[2] / COUNTED_STEPS);
  }

  private static String memory(Mpi mpi, ScriptHost host, Path script) {
    host.evaluate("empty.js", "0");
    long empty = liveBytes();
    AtomicLong peak = new AtomicLong();
    try (var sampler = Executors.newSingleThreadScheduledExecutor()) {
      var _ =
          sampler.scheduleWithFixedDelay(
              () -> peak.accumulateAndGet(liveBytes(), Math::max),
              0,
              MILLIS_BETWEEN_COLLECTIONS,
              TimeUnit.MILLISECONDS);
      host.evaluate(script);
    }
    long filled = liveBytes();
    long[] most = {Math.max(filled, peak.get()) - empty, filled - empty};
    mpi.max(most);
    return String.format(
        Locale.ROOT,
        "%.0f MB live in a rank at most while it fills, %.0f MB after",
        most[0] / 1e6,
        most[1] / 1e6);
  }

  /** As the collection left the heap, whatever another thread has allocated since. */
  private static long liveBytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .map(MemoryPoolMXBean::getCollectionUsage)
        .filter(Objects::nonNull)
        .mapToLong(MemoryUsage::getUsed)
        .sum();
  }
}
