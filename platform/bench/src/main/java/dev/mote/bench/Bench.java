package dev.mote.bench;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark command. */
@Command(
    name = "platform/bench/run",
    description = "Measures mote beside its peers. Only ratios from one run can be compared.",
    sortOptions = false)
public final class Bench implements Callable<Integer> {
  private static final List<Measure> MEASURES =
      List.of(
          new StepsBesideLammps(new Scene("lj3d", 20, 1000)),
          new StepsBesideLammps(new Scene("soft2d", 500, 500)),
          new FirstPrompt(),
          new NearQueries(),
          new FileSpeed(),
          new SandWithBoulders(),
          new GalleryRate("boids", 100_000, false),
          new GalleryRate("skirmish", 104_000, true),
          new ViewerCost(),
          new BuilderBesideScript(),
          new PluginBesideScript());

  @Parameters(
      paramLabel = "MEASURE",
      completionCandidates = MeasureNames.class,
      description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
  private List<String> names = new ArrayList<>();

  @Mixin private Rig rig = new Rig();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private Bench() {}

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Bench()).execute(arguments));
  }

  @Override
  public Integer call() {
    try {
      List<Measure> chosen = names.isEmpty() ? MEASURES : names.stream().map(Bench::named).toList();
      System.out.println(Hardware.describe());
      System.out.println(rig.describe());
      for (Measure measure : chosen) {
        System.out.println();
        measure.take(rig).forEach(System.out::println);
      }
      return 0;
    } catch (MoteException failure) {
      System.err.println("error: " + failure.describe());
      return 1;
    }
  }

  private static Measure named(String name) {
    return MEASURES.stream()
        .filter(measure -> measure.name().equals(name))
        .findFirst()
        .orElseThrow(() -> Names.unknown("measure", name, measureNames()));
  }

  private static List<String> measureNames() {
    return MEASURES.stream().map(Measure::name).toList();
  }

  static final class MeasureNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return measureNames().iterator();
    }
  }
}
