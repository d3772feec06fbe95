package dev.mote.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import dev.mote.app.plugins.Plugins;
import dev.mote.app.sweep.Point;
import dev.mote.app.sweep.Recipe;
import dev.mote.app.sweep.Result;
import dev.mote.app.sweep.Runner;
import dev.mote.io.FileStorage;
import dev.mote.script.ScriptHost;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Does each run of a sweep as {@code mote run} would, in an engine of its own. */
final class SweepRunner implements Runner {
  private static final int WARNINGS_REMEMBERED = 1000;

  private final Recipe recipe;
  private final OptionalLong lastStep;
  private final EngineOptions options;
  private final int threads;
  private final Terminal terminal;
  private final Function<Throwable, String> wording;
  private final Set<StopRequest> running = ConcurrentHashMap.newKeySet();
  private final Set<String> warned = ConcurrentHashMap.newKeySet();
  private volatile boolean stopped;

  SweepRunner(
      Recipe recipe,
      OptionalLong lastStep,
      EngineOptions options,
      int threads,
      Terminal terminal,
      Function<Throwable, String> wording) {
    this.recipe = recipe;
    this.lastStep = lastStep;
    this.options = options;
    this.threads = threads;
    this.terminal = terminal;
    this.wording = wording;
  }

  @Override
  public Optional<Result> run(Point point) {
    StopRequest stop = new StopRequest();
    running.add(stop);
    try {
      return stopped ? Optional.empty() : run(point, stop);
    } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError failure) {
      return Optional.of(Result.failure(point, wording.apply(failure), false, Map.of()));
    } finally {
      running.remove(stop);
    }
  }

  private Optional<Result> run(Point point, StopRequest stop) {
    try (Engine engine = options.start(this::warnOnce, threads, point.seed());
        PrintStream printed = new PrintStream(new Labelled(point.label()), true, UTF_8);
        ScriptHost host = new ScriptHost(engine, printed, new FileStorage(engine));
        var _ = Plugins.open(options.plugins(), engine, host)) {
      point.values().forEach(engine.parameters()::override);
      try {
        Outcome outcome = new Run(engine, host, stop, List.of()).execute(recipe.script(), lastStep);
        return outcome.interrupted()
            ? Optional.empty()
            : Optional.of(Result.of(point, engine, recipe.sources(host.files())));
      } catch (MoteException failure) {
        boolean undeclared = isUndeclared(failure, engine);
        return Optional.of(
            Result.failure(
                point, wording.apply(failure), undeclared, recipe.sources(host.files())));
      }
    }
  }

  /** A script that fails early leaves parameters undeclared too, but that is not its error. */
  private static boolean isUndeclared(MoteException failure, Engine engine) {
    try {
      engine.parameters().requireOverridesUsed();
      return false;
    } catch (MoteException unknown) {
      return unknown.describe().equals(failure.describe());
    }
  }

  private void warnOnce(String warning) {
    if (warned.size() < WARNINGS_REMEMBERED ? warned.add(warning) : !warned.contains(warning)) {
      terminal.warn(warning);
    }
  }

  @Override
  public void stop() {
    stopped = true;
    running.forEach(StopRequest::make);
  }

  @Override
  public boolean stopped() {
    return stopped;
  }

  /** Sends a script's lines to standard error, each whole and led by the run that printed it. */
  private final class Labelled extends ByteArrayOutputStream {
    private final String label;

    Labelled(String label) {
      this.label = label;
    }

    @Override
    public synchronized void flush() {
      if (count > 0 && buf[count - 1] == '\n') {
        toString(UTF_8).lines().forEach(line -> terminal.err().println("[" + label + "] " + line));
        reset();
      }
    }
  }
}
