package dev.mote.bench;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.bench.StepProfile.ProfiledScene;
import dev.mote.bench.programs.AgentModel;
import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.Gromacs;
import dev.mote.bench.programs.Hardware;
import dev.mote.bench.programs.Hoomd;
import dev.mote.bench.programs.Lammps;
import dev.mote.bench.programs.Workload;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
  private static final Workload LJ3D = new Workload("lj3d", 20, 1000);
  private static final Workload SOFT2D = new Workload("soft2d", 500, 500);
  private static final Workload MORSE = new Workload("morse", 20, 500);
  private static final Workload MIXTURE = new Workload("mixture", 20, 500);
  private static final Workload CHAIN = new Workload("chain", 0, 1000);
  private static final Workload EAM = new Workload("eam", 20, 300);
  private static final Workload CHUTE = new Workload("chute", 0, 1000);
  private static final Workload CHURN = new Workload("churn", 500, 200);
  private static final Lammps LJ_CUT = new Lammps("lj/cut/opt");

  private static final List<Measure> MEASURES =
      List.of(
          new WholeCommand("command", List.of(new Workload("lj3d", 20, 100), LJ3D), LJ_CUT),
          new ParallelCommand("parallel-command", LJ3D),
          new PeerComparison(LJ3D, List.of(LJ_CUT, new Gromacs(), new Hoomd())),
          new PeerComparison(SOFT2D, List.of(new Lammps("harmonic/cut"), new Hoomd())),
          new PeerComparison(MORSE, List.of(new Lammps("morse/opt"))),
          new PeerComparison(MIXTURE, List.of(LJ_CUT)),
          new PeerComparison(CHAIN, List.of(LJ_CUT)),
          new PeerComparison(EAM, List.of(new Lammps("eam/opt"))),
          new PeerComparison(new Workload("grains", 20, 600), List.of(new Lammps("gran/hooke"))),
          new PreparedMeasure(
              "chute-start.js",
              new PeerComparison(CHUTE, List.of(new Lammps("gran/hooke/history")))),
          new TwoThreads("threads", List.of(LJ3D, SOFT2D)),
          new TwoThreads("clustered", List.of(new Workload("clustered", 500, 500))),
          new TwoRanks("ranks", LJ3D, LJ_CUT),
          new WorkloadComparison("scaling", SOFT2D, new Workload("soft2d", 1582, 300)),
          new WorkloadComparison("churn", SOFT2D, CHURN),
          new WorkloadComparison("churn-floor", SOFT2D, new Workload("churn-floor", 500, 200)),
          new SmallScene("small"),
          new MemoryUse("memory"),
          new StepProfile(
              "phases",
              List.of(
                  new ProfiledScene(LJ3D, 1, 0),
                  new ProfiledScene(SOFT2D, 1, 1),
                  new ProfiledScene(MORSE, 1, 1),
                  new ProfiledScene(MIXTURE, 1, 0),
                  new ProfiledScene(CHURN, 0, 0))),
          new PreparedMeasure(
              "chute-start.js",
              new StepProfile(
                  "material-phases",
                  Stream.of(CHAIN, EAM, CHUTE)
                      .map(scene -> new ProfiledScene(scene, 0, 0))
                      .toList())),
          new FirstPrompt("prompt"),
          new PlainJavaScript("javascript"),
          new NearQueries("near"),
          new TriangleCost("triangles"),
          new FileSpeed("files"),
          StepTimeRatio.sand(),
          StepTimeRatio.slime(),
          StepTimeRatio.tenfold(),
          StepTimeRatio.npt("npt", false),
          StepTimeRatio.npt("npt-apart", true),
          new GalleryRate("boids", 100_000, false),
          new GalleryRate("skirmish", 104_000, true),
          new ModelSpeed(AgentModel.SMALL_FLOCKING, AgentModel.LARGE_FLOCKING),
          new ModelSpeed(AgentModel.SMALL_SCHELLING, AgentModel.LARGE_SCHELLING),
          new ModelSpeed(AgentModel.SMALL_WOLF_SHEEP, AgentModel.LARGE_WOLF_SHEEP),
          new ModelAgreement("agreement"),
          new ViewerCost("viewer"),
          new LawBesideScript("builder", false),
          new LawBesideScript("lennard-jones", true));

  @Parameters(
      paramLabel = "MEASURE",
      completionCandidates = MeasureNames.class,
      description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
  private List<String> names = new ArrayList<>();

  @Mixin private BenchSetup setup = new BenchSetup();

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
      System.out.println(setup.describe());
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
      measure.take(setup).forEach(System.out::println);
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
