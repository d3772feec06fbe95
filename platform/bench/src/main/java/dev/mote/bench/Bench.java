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
  private static final Scene LJ3D = new Scene("lj3d", 20, 1000);
  private static final Scene SOFT2D = new Scene("soft2d", 500, 500);
  private static final Lammps LJ_CUT = new Lammps("lj/cut/opt");

  private static final List<Measure> MEASURES =
      List.of(
          new StepsBesidePeers(LJ3D, List.of(LJ_CUT, new Gromacs(), new Hoomd())),
          new StepsBesidePeers(SOFT2D, List.of(new Lammps("harmonic/cut"), new Hoomd())),
          new StepsBesidePeers(new Scene("morse", 20, 500), List.of(new Lammps("morse/opt"))),
          new StepsBesidePeers(new Scene("mixture", 20, 500), List.of(LJ_CUT)),
          new StepsBesidePeers(new Scene("grains", 20, 600), List.of(new Lammps("gran/hooke"))),
          new TwoThreads("threads", List.of(LJ3D, SOFT2D)),
          new TwoThreads("clustered", List.of(new Scene("clustered", 500, 500))),
          new TwoRanks(LJ3D, LJ_CUT),
          new SceneBesideScene("scaling", SOFT2D, new Scene("soft2d", 1582, 300)),
          new SceneBesideScene("churn", SOFT2D, new Scene("churn", 500, 200)),
          new SmallScene(),
          new Memory(),
          new Phases(List.of(new Phases.Law(LJ3D, 15), new Phases.Law(SOFT2D, 9))),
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
      int status = 0;
      for (Measure measure : chosen) {
        System.out.println();
        status |= report(measure);
      }
      return status;
    } catch (MoteException failure) {
      System.err.println("error: " + failure.describe());
      return 1;
    }
  }

  /** A measure that fails leaves the others to be taken. */
  private int report(Measure measure) {
    try {
      measure.take(rig).forEach(System.out::println);
      return 0;
    } catch (MoteException failure) {
      System.err.println("error: " + measure.name() + ": " + failure.describe());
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
