package dev.mote.bench.programs;

import java.util.List;
import java.util.stream.Stream;

/**
 * One size of a model of the ABM comparison.
 *
 * @param script its name in the gallery
 * @param settings the parameters that differ from the script's defaults, each as NAME=VALUE
 */
public record AgentModel(String script, String size, List<String> settings) {
  /** What a program prints for each run. */
  public enum Output {
    /** A line with the seconds of processor time, when nothing is recorded. */
    TIMED,
    /** A line for each recorded series, with its value at each step. */
    SERIES
  }

  public static final AgentModel SMALL_FLOCKING = small("flocking", "size=100 count=200 sight=5");
  public static final AgentModel LARGE_FLOCKING = large("flocking");
  public static final AgentModel SMALL_SCHELLING =
      small("schelling", "size=40 count=1000 radius=1 wanted=3");
  public static final AgentModel LARGE_SCHELLING = large("schelling");
  public static final AgentModel SMALL_WOLF_SHEEP =
      small(
          "wolf-sheep",
          "size=25 sheep=60 wolves=40 sheepFertility=0.2 wolfFertility=0.1 regrowth=20");
  public static final AgentModel LARGE_WOLF_SHEEP = large("wolf-sheep");

  private static AgentModel small(String script, String settings) {
    return new AgentModel(script, "small", List.of(settings.split(" ")));
  }

  private static AgentModel large(String script) {
    return new AgentModel(script, "large", List.of());
  }

  /** The same with one more setting, which wins over an earlier one. */
  public AgentModel with(String setting) {
    return new AgentModel(
        script, size, Stream.concat(settings.stream(), Stream.of(setting)).toList());
  }

  public String title() {
    return script + ", " + size;
  }
}
