package dev.mote.app.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * What sets one run apart.
 *
 * @param run its place in the whole sweep, from 0
 * @param values of the varied parameters, in their order
 * @param seed empty to leave the script its own
 */
public record SweepPoint(int run, Map<String, String> values, OptionalLong seed) {
  /** Such as {@code k=0.1 seed=2}. */
  public String label() {
    List<String> words = new ArrayList<>();
    values.forEach((name, value) -> words.add(name + "=" + value));
    seed.ifPresent(number -> words.add("seed=" + number));
    return words.isEmpty() ? "the run" : String.join(" ", words);
  }
}
