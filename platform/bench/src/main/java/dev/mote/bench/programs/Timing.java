package dev.mote.bench.programs;

import dev.mote.api.MoteException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** One timed run of a scene, with its state after the 100 steps that settle it. */
public record Timing(
    String program, double seconds, long steps, long count, double temperature, double pressure) {
  /** Above the fluctuations of these scenes, and below the effect of a wrong law or density. */
  private static final double TEMPERATURE_TOLERANCE = 0.05;

  private static final double PRESSURE_TOLERANCE = 0.25;

  /** From a line such as that of {@code timed.js}. */
  static Timing of(String program, long steps, ProgramOutput output) {
    double[] timed = output.numbers("^timed (\\S+) (\\S+) (\\S+) (\\S+)$");
    return new Timing(program, timed[0], steps, (long) timed[1], timed[2], timed[3]);
  }

  /** The cost of a particle's step in each run, over that in the run that took turns with it. */
  public static MedianRange costRatio(List<Timing> over, List<Timing> under) {
    return MedianRange.of(
        IntStream.range(0, over.size())
            .mapToDouble(run ->
                over.get(run).nanosPerParticleStep() / under.get(run).nanosPerParticleStep()));
  }

  /** The line that reports one program's runs. */
  public static String row(List<Timing> runs) {
    Timing last = runs.getLast();
    return String.format(
        Locale.ROOT,
        "  %s ns a particle and step, T %.3f, P %.3f: %s",
        MedianRange.of(runs.stream().mapToDouble(Timing::nanosPerParticleStep)).text(1),
        last.temperature(),
        last.pressure(),
        last.program());
  }

  public String extent() {
    return String.format(Locale.ROOT, "%,d particles, %,d steps", count, steps);
  }

  double nanosPerParticleStep() {
    return seconds * 1e9 / steps / count;
  }

  /** A ratio of speeds means nothing unless both programs simulated the same thing. */
  public void requireSamePhysics(Timing other) {
    if (!(count == other.count
        && Math.abs(temperature / other.temperature - 1) < TEMPERATURE_TOLERANCE
        && Math.abs(pressure - other.pressure) < PRESSURE_TOLERANCE)) {
      throw new MoteException("the two runs reached different states:\n" + this + "\n" + other);
    }
  }
}
