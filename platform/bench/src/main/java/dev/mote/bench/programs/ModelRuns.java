package dev.mote.bench.programs;

import static java.util.stream.Collectors.joining;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import dev.mote.api.World;
import dev.mote.bench.programs.AgentModel.Output;
import dev.mote.core.Mote;
import dev.mote.script.host.ScriptHost;
import java.io.PrintStream;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs a gallery script with the seeds from 1 in one process, as {@code mesa_runs.py} does. */
public final class ModelRuns {
  /** C's clock counts all threads, the JIT's too, in microseconds. Java's has steps of 10 ms. */
  private static final MethodHandle CLOCK =
      Linker.nativeLinker()
          .downcallHandle(
              Linker.nativeLinker().defaultLookup().findOrThrow("clock"),
              FunctionDescriptor.of(ValueLayout.JAVA_LONG));

  private final Output output;
  private final Path script;
  private final List<String> settings;

  private ModelRuns(Output output, Path script, List<String> settings) {
    this.output = output;
    this.script = script;
    this.settings = settings;
  }

  /** Starts the process on one core, with the options that the launcher gave this JVM. */
  public static ProgramOutput run(BenchSetup setup, AgentModel model, Output output, int runs) {
    List<String> arguments = new ArrayList<>();
    arguments.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    arguments.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            ModelRuns.class.getName(),
            output.name(),
            setup.launcher().resolveSibling("scripts/" + model.script() + ".js").toString(),
            String.valueOf(runs),
            String.valueOf(output == Output.TIMED ? setup.warmUpSeconds() : 0)));
    arguments.addAll(model.settings());
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    return setup.runOnOneCore(java, arguments, Map.of());
  }

  /** Takes the output, the script, the runs, the seconds of warm-up, and then the settings. */
  public static void main(String[] arguments) throws Throwable {
    ModelRuns model =
        new ModelRuns(
            Output.valueOf(arguments[0]),
            Path.of(arguments[1]),
            List.of(arguments).subList(4, arguments.length));
    int runs = Integer.parseInt(arguments[2]);
    double warm = processorSeconds() + Double.parseDouble(arguments[3]);
    for (int seed = runs + 1; processorSeconds() < warm; seed++) {
      System.out.println("warm-up " + model.runOnce(seed));
    }
    for (int seed = 1; seed <= runs; seed++) {
      System.out.println(model.runOnce(seed));
    }
  }

  private static double processorSeconds() throws Throwable {
    return (double) (long) CLOCK.invokeExact() / 1e6;
  }

  private String runOnce(int seed) throws Throwable {
    List<String> warnings = new ArrayList<>();
    var options = Engine.Settings.defaults().withThreads(1).withSeed(seed);
    PrintStream out = System.out;
    double began = processorSeconds();
    try (Engine engine = Mote.engine(options.withWarnings(warnings::add));
        ScriptHost host = new ScriptHost(engine, out)) {
      for (String setting : settings) {
        String[] parts = setting.split("=", 2);
        engine.parameters().override(parts[0], parts[1]);
      }
      host.evaluate(script);
      engine.parameters().requireOverridesUsed();
      World world = engine.world().orElseThrow();
      world.stage("census").setEnabled(output == Output.SERIES);
      host.step(world.options().steps());
      double seconds = processorSeconds() - began;
      if (!warnings.isEmpty()) {
        throw new MoteException(warnings.getFirst());
      }
      return output == Output.TIMED ? "timed " + seconds : series(engine);
    }
  }

  private static String series(Engine engine) {
    return engine.records().last().keySet().stream()
        .map(name ->
            engine.records().history(name).stream()
                .map(sample -> String.valueOf(sample.value()))
                .collect(joining(" ", "series " + name + " ", "")))
        .collect(joining("\n"));
  }
}
