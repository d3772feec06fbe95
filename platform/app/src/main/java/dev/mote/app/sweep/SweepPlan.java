package dev.mote.app.sweep;

import dev.mote.api.MoteException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The runs of a sweep in their fixed order: the first parameter changes slowest, and the seed
 * fastest.
 *
 * @param firstSeed empty to leave the script its own, and then {@code seeds} is 1
 */
public record SweepPlan(
    List<VariedParameter> parameters, OptionalLong firstSeed, long seeds, Shard shard) {
  /** A larger sweep is most likely a typing mistake. */
  static final int MOST_RUNS = 1_000_000;

  static final String TOO_MANY = "a sweep has at most 1,000,000 runs";

  public SweepPlan {
    Set<String> names = new HashSet<>();
    double runs = (double) seeds;
    for (VariedParameter parameter : parameters) {
      if (!names.add(parameter.name())) {
        throw new MoteException("--vary names '" + parameter.name() + "' twice");
      }
      runs *= parameter.values().size();
    }
    if (runs > MOST_RUNS) {
      throw new MoteException(String.format(Locale.ROOT, "%s, not %,.0f", TOO_MANY, runs));
    }
  }

  /** The numbers of this shard's runs. */
  public IntStream runs() {
    int all =
        parameters.stream()
            .mapToInt(parameter -> parameter.values().size())
            .reduce(1, (a, b) -> a * b);
    return IntStream.range(0, all * (int) seeds).filter(shard::holds);
  }

  SweepPoint point(int run) {
    LinkedHashMap<String, String> values = new LinkedHashMap<>();
    int rest = (int) (run / seeds);
    for (VariedParameter parameter : parameters.reversed()) {
      values.putFirst(parameter.name(), parameter.values().get(rest % parameter.values().size()));
      rest /= parameter.values().size();
    }
    OptionalLong seed =
        firstSeed.isPresent() ? OptionalLong.of(firstSeed.getAsLong() + run % seeds) : firstSeed;
    return new SweepPoint(run, values, seed);
  }
}
