package dev.mote.bench;

import com.sun.management.ThreadMXBean;
import dev.mote.api.Engine;
import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.MedianRange;
import dev.mote.core.Mote;
import dev.mote.script.host.ScriptHost;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;

/** What {@code soft2d} keeps on the heap, what its steps allocate, and whether ten million fit. */
record MemoryUse() implements Measure {
  @Override
  public String name() {
    return "memory";
  }

  @Override
  public List<String> take(BenchSetup rig) {
    List<String> arguments = List.of("run", "soft2d.js", "--set=size=3163", "--steps=20");
    String largest =
        rig.runUnpinned(arguments, Map.of(BenchSetup.JAVA_OPTIONS, ""))
            .last("^\\S+ particles after .*")
            .group();
    return List.of(inThisProcess(rig), "  with no flags: " + largest);
  }

  private static String inThisProcess(BenchSetup rig) {
    PrintStream out = System.out;
    try (Engine engine = Mote.engine(Engine.Settings.defaults().withThreads(2));
        ScriptHost host = new ScriptHost(engine, out)) {
      engine.parameters().override("size", "1000");
      long empty = liveBytes();
      host.evaluate(rig.input("soft2d.js"));
      long warmUntil = System.nanoTime() + (long) (1e9 * rig.warmUpSeconds());
      do {
        host.step(AlternatingTimer.STEPS);
      } while (System.nanoTime() < warmUntil);
      MedianRange allocated =
          MedianRange.of(DoubleStream.generate(() -> allocatedInAStep(host)).limit(rig.repeats()));
      long count = engine.world().orElseThrow().count();
      return String.format(
          Locale.ROOT,
          """
          memory: soft2d.js, %,d particles on two threads
            %.0f live bytes a particle
            %s bytes allocated in a step, by all threads\
          """,
          count,
          (double) (liveBytes() - empty) / (double) count,
          allocated.text(1));
    }
  }

  private static double allocatedInAStep(ScriptHost host) {
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long before = threads.getTotalThreadAllocatedBytes();
    host.step(AlternatingTimer.STEPS);
    return (double) (threads.getTotalThreadAllocatedBytes() - before) / AlternatingTimer.STEPS;
  }

  private static long liveBytes() {
    var memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    return memory.getHeapMemoryUsage().getUsed();
  }
}
