package dev.mote.app.sweep;

import dev.mote.api.Engine;
import dev.mote.api.Measurement;
import dev.mote.api.World;
import dev.mote.io.text.Decimals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one run gave. Numbers are already text, so that they pass between ranks unchanged.
 *
 * @param totals those of {@code measure()}, by name
 * @param error empty unless the run failed
 * @param undeclared whether it failed for a parameter that the script does not declare
 * @param sources the digest of each script that it read, by its name in the {@link SweepInputs}
 */
public record SweepResult(
    int run,
    String seed,
    Map<String, String> totals,
    Map<String, String> records,
    String hash,
    String error,
    boolean undeclared,
    Map<String, String> sources) {
  /** Of a run that reached its end. */
  public static SweepResult of(SweepPoint point, Engine engine, Map<String, String> sources) {
    Optional<World> world = engine.world();
    Map<String, String> records = new HashMap<>();
    engine.records().last().forEach((name, value) -> records.put(name, Decimals.text(value)));
    return new SweepResult(
        point.run(),
        world.map(ended -> "" + ended.options().seed()).orElse(givenSeed(point)),
        world.map(ended -> totals(ended.measure())).orElse(Map.of()),
        records,
        world.map(World::hash).orElse(""),
        "",
        false,
        sources);
  }

  public static SweepResult failure(
      SweepPoint point, String error, boolean undeclared, Map<String, String> sources) {
    String cause = error.isBlank() ? "failed" : error;
    return new SweepResult(
        point.run(), givenSeed(point), Map.of(), Map.of(), "", cause, undeclared, sources);
  }

  private static String givenSeed(SweepPoint point) {
    return point.seed().isPresent() ? "" + point.seed().getAsLong() : "";
  }

  private static Map<String, String> totals(Measurement measured) {
    List<Double> numbers =
        new ArrayList<>(
            List.of(
                (double) measured.step(),
                measured.time(),
                (double) measured.count(),
                measured.kinetic(),
                measured.potential(),
                measured.energy(),
                measured.virial(),
                measured.temperature(),
                measured.pressure()));
    numbers.addAll(measured.momentum());
    Map<String, String> totals = new HashMap<>();
    for (int at = 0; at < numbers.size(); at++) {
      totals.put(SweepTable.TOTALS.get(at), Decimals.text(numbers.get(at)));
    }
    totals.put("checks", Decimals.text(measured.checks()));
    return totals;
  }
}
