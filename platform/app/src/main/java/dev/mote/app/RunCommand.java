package dev.mote.app;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import dev.mote.app.plugins.Plugins;
import dev.mote.io.FileStorage;
import dev.mote.script.ScriptHost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code mote run}: turns its options into a {@link Run} and that run's observers. */
@Command(
    name = "run",
    description = "Evaluates SCRIPT, then steps its world until --steps, or else world.steps.",
    sortOptions = false,
    sortSynopsis = false)
final class RunCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SCRIPT", description = "A JavaScript file.")
  private Path script = Path.of("");

  @Option(
      names = "--steps",
      paramLabel = "N",
      converter = WholeNumber.Count.class,
      description = "Stop at step N.")
  private @Nullable Long steps;

  @Mixin private OutputOptions outputOptions = new OutputOptions();

  @Mixin private EngineOptions engineOptions = new EngineOptions();

  @Option(
      names = "--json",
      description = "End standard output with the results, as a line of JSON.")
  private boolean json;

  private final Terminal terminal;
  private final StopRequest stop;

  RunCommand(Terminal terminal, StopRequest stop) {
    this.terminal = terminal;
    this.stop = stop;
  }

  @Override
  public Integer call() {
    try (Engine engine = engineOptions.start(terminal::warn);
        ScriptHost host = new ScriptHost(engine, terminal.out(), new FileStorage(engine));
        var _ = Plugins.open(engineOptions.plugins(), engine, host);
        OutputFiles outputs = outputOptions.prepare(new FileStorage(engine))) {
      OptionalLong lastStep = steps == null ? OptionalLong.empty() : OptionalLong.of(steps);
      Outcome outcome = new Run(engine, host, stop, observers(outputs)).execute(script, lastStep);
      if (terminal.out().checkError()) {
        throw new MoteException("could not write to standard output");
      }
      return outcome.interrupted() ? ExitStatus.INTERRUPTED : ExitStatus.OK;
    }
  }

  private List<RunObserver> observers(OutputFiles outputs) {
    List<RunObserver> observers = new ArrayList<>();
    if (terminal.interactive()) {
      observers.add(new ProgressBar(terminal, System::nanoTime));
    }
    observers.add(new Summary(terminal.err()));
    if (json) {
      observers.add(new JsonLine(terminal.out()));
    }
    observers.add(outputs);
    return observers;
  }
}
