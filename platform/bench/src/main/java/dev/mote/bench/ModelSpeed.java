package dev.mote.bench;

import static dev.mote.bench.programs.AgentModel.Output.TIMED;

import dev.mote.bench.programs.AgentModel;
import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.MedianRange;
import dev.mote.bench.programs.Mesa;
import dev.mote.bench.programs.ModelRuns;
import dev.mote.bench.programs.ProgramOutput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The time of a whole run of an agent model, with its set-up, beside Mesa's. */
record ModelSpeed(AgentModel small, AgentModel large) implements Measure {
  private static final int RUNS = 20;

  @Override
  public String name() {
    return small.script();
  }

  @Override
  public List<String> take(BenchSetup setup) {
    Optional<Mesa> mesa = Mesa.find(setup);
    List<String> lines = new ArrayList<>(compare(setup, small, mesa));
    lines.addAll(compare(setup, large, mesa));
    if (mesa.isEmpty()) {
      lines.add(Mesa.ADVICE.indent(2).stripTrailing());
    }
    return lines;
  }

  private static List<String> compare(BenchSetup setup, AgentModel model, Optional<Mesa> mesa) {
    int runs = (int) Math.ceil(setup.scaled(RUNS));
    double[] first = new double[setup.repeats()];
    double[] ours = new double[setup.repeats()];
    double[] theirs = new double[setup.repeats()];
    String peer = "";
    for (int repeat = 0; repeat < setup.repeats(); repeat++) {
      ProgramOutput mote = ModelRuns.run(setup, model, TIMED, runs);
      first[repeat] = 1000 * mote.all("timed (\\S+)$").findFirst().orElseThrow();
      ours[repeat] = medianMillis(mote);
      if (mesa.isPresent()) {
        ProgramOutput output = mesa.get().run(setup, model, TIMED, runs);
        theirs[repeat] = medianMillis(output);
        peer = output.last("^Mesa \\S+$").group();
      }
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s: ms of processor time, the median of %d runs in a process"
            .formatted(model.title(), runs));
    lines.add("  mote        " + text(ours, 1) + "; its first run " + text(first, 0));
    if (mesa.isPresent()) {
      double[] ratios =
          IntStream.range(0, ours.length).mapToDouble(i -> theirs[i] / ours[i]).toArray();
      lines.add("  " + peer + "  " + text(theirs, 1));
      lines.add("    mote is " + text(ratios, 1) + " times as fast");
    }
    return lines;
  }

  private static double medianMillis(ProgramOutput output) {
    return 1000 * MedianRange.of(output.all("^timed (\\S+)$")).median();
  }

  private static String text(double[] samples, int decimals) {
    return MedianRange.of(Arrays.stream(samples)).text(decimals);
  }
}
