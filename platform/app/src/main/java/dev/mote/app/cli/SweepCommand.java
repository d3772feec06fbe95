package dev.mote.app.cli;

import dev.mote.api.MoteException;
import dev.mote.app.process.StopRequest;
import dev.mote.app.process.Terminal;
import dev.mote.app.sweep.ParameterSweep;
import dev.mote.app.sweep.Shard;
import dev.mote.app.sweep.SweepInputs;
import dev.mote.app.sweep.SweepPlan;
import dev.mote.app.sweep.SweepProgress;
import dev.mote.app.sweep.SweepRanks;
import dev.mote.app.sweep.SweepRunner;
import dev.mote.app.sweep.VariedParameter;
import dev.mote.cluster.Mpi;
import dev.mote.io.FileStorage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code mote sweep}: turns its options into a {@link ParameterSweep}. */
@Command(
    name = "sweep",
    description = "Runs SCRIPT for each combination of values, and writes a row of CSV for each.",
    sortOptions = false,
    sortSynopsis = false)
final class SweepCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SCRIPT", description = "A JavaScript file.")
  private Path script = Path.of("");

  @Option(
      names = "--vary",
      paramLabel = "NAME=VALUES",
      description = "Give a parameter each of A,B,C or of FROM:TO:STEP in turn. Repeatable.")
  private List<String> varied = new ArrayList<>();

  @Option(
      names = "--seeds",
      paramLabel = "N",
      converter = WholeNumber.Positive.class,
      description = "Run each combination with N seeds, from 1 or from --seed.")
  private @Nullable Long seeds;

  @Option(
      names = "--steps",
      paramLabel = "N",
      converter = WholeNumber.Count.class,
      description = "Stop each run at step N.")
  private @Nullable Long steps;

  @Option(
      names = "--out",
      paramLabel = "FILE.csv",
      description = "Write the rows here, and do only those that it lacks.")
  private @Nullable Path out;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      converter = WholeNumber.Threads.class,
      description = "Do N runs at once (default: one a core, or with --mpi one a rank).")
  private @Nullable Long jobs;

  @Option(names = "--shard", paramLabel = "I/N", description = "Do every Nth run, from the Ith.")
  private String shard = "1/1";

  @Option(names = "--mpi", description = "Share the runs among the ranks that mpirun started.")
  private boolean mpi;

  @Mixin private EngineOptions engineOptions = new EngineOptions();
  @Spec private @Nullable CommandSpec command;

  private final Terminal terminal;
  private final StopRequest stop;

  SweepCommand(Terminal terminal, StopRequest stop) {
    this.terminal = terminal;
    this.stop = stop;
  }

  @Override
  public Integer call() {
    if (!mpi) {
      return sweep(new SweepRanks(null));
    }
    try (Mpi job = Mpi.start()) {
      try {
        return sweep(new SweepRanks(job));
      } catch (VirtualMachineError | LinkageError unshared) {
        terminal.err().println("error: " + terminal.describe(unshared));
        job.abort(ExitStatus.FAILED);
        throw unshared;
      }
    }
  }

  /** Only a process that has said why ends with a failure, or a launcher might kill it first. */
  private int sweep(SweepRanks ranks) {
    return ranks
        .prepare(() -> plan(ranks))
        .flatMap(
            plan -> ranks.prepare(() -> inputs(plan)).map(inputs -> sweep(ranks, plan, inputs)))
        .orElse(ExitStatus.OK);
  }

  private int sweep(SweepRanks ranks, SweepPlan plan, SweepInputs inputs) {
    // Ranks that are not bound each see all the cores of their machine.
    int cores = mpi ? 1 : Runtime.getRuntime().availableProcessors();
    OptionalInt threads = engineOptions.threads();
    long wanted = jobs == null ? cores / threads.orElse(1) : jobs;
    int atOnce = (int) Math.max(1, Math.min(wanted, plan.runs().count()));
    OptionalLong lastStep = steps == null ? OptionalLong.empty() : OptionalLong.of(steps);
    int threadsEach = threads.orElse(Math.max(1, cores / atOnce));
    var runner =
        new SweepRunner(
            inputs,
            lastStep,
            (warnings, seed) -> engineOptions.start(warnings, threadsEach, seed),
            engineOptions.plugins(),
            terminal);
    var progress = new SweepProgress(terminal);
    stop.attach(runner::stop);
    try {
      if (stop.made()) {
        runner.stop();
      }
      return new ParameterSweep(plan, inputs, runner, progress)
          .execute(ranks, atOnce, out, terminal.out())
          .map(counts -> finish(counts, runner.stopped(), progress))
          .orElse(ExitStatus.OK);
    } finally {
      stop.detach();
    }
  }

  private int finish(ParameterSweep.Counts counts, boolean interrupted, SweepProgress progress) {
    terminal.requireOutputWritten();
    progress.finished(counts, interrupted);
    if (interrupted) {
      return ExitStatus.INTERRUPTED;
    }
    return counts.failed() > 0 || counts.done() < counts.runs() ? ExitStatus.FAILED : ExitStatus.OK;
  }

  private SweepPlan plan(SweepRanks ranks) {
    try {
      List<VariedParameter> parameters = varied.stream().map(VariedParameter::parse).toList();
      for (VariedParameter parameter : parameters) {
        if (engineOptions.overrides().containsKey(parameter.name())) {
          throw new MoteException("both --vary and --set name '" + parameter.name() + "'");
        }
      }
      if (out != null) {
        if (!out.toString().toLowerCase(Locale.ROOT).endsWith(".csv")) {
          throw new MoteException("--out " + out + ": a sweep writes a .csv file");
        }
        if (ranks.leads()) { // Other ranks need not see the leader's folder.
          FileStorage.requireWritable(out);
        }
      }
      OptionalLong seed = engineOptions.seed();
      return seeds == null
          ? new SweepPlan(parameters, seed, 1, Shard.parse(shard))
          : new SweepPlan(parameters, OptionalLong.of(seed.orElse(1)), seeds, Shard.parse(shard));
    } catch (MoteException wrong) {
      throw new ParameterException(
          Objects.requireNonNull(command).commandLine(), wrong.describe(), wrong);
    }
  }

  private SweepInputs inputs(SweepPlan plan) {
    if (!Files.isRegularFile(script) || !Files.isReadable(script)) {
      String cause = Files.exists(script) ? "it is not a readable file" : "there is no such file";
      throw new MoteException("cannot read " + script + ": " + cause);
    }
    Map<String, String> settings = new HashMap<>();
    settings.put(
        "the version of mote", String.join(" ", Objects.requireNonNull(command).version()));
    settings.put("--steps", steps == null ? "the script's" : steps.toString());
    settings.put("who chooses the seed", plan.firstSeed().isPresent() ? "the sweep" : "the script");
    settings.put("--interpret", "" + engineOptions.interprets());
    engineOptions.overrides().forEach((name, value) -> settings.put("--set " + name, value));
    for (Path jar : engineOptions.plugins().forThisRun()) {
      settings.put("--plugin " + jar.getFileName(), SweepInputs.digest(jar));
    }
    return new SweepInputs(script, settings);
  }
}
