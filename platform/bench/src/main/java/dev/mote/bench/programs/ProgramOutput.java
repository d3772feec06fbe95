package dev.mote.bench.programs;

import dev.mote.api.MoteException;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What a program printed. */
public record ProgramOutput(String text) {
  /** The last match, in which {@code ^} and {@code $} mark lines. */
  public MatchResult last(String pattern) {
    return Pattern.compile(pattern, Pattern.MULTILINE)
        .matcher(text)
        .results()
        .reduce((_, later) -> later)
        .orElseThrow(() -> new MoteException("found no '" + pattern + "' in:\n" + text));
  }

  /** The first group of every match. */
  public DoubleStream all(String pattern) {
    return Pattern.compile(pattern, Pattern.MULTILINE)
        .matcher(text)
        .results()
        .mapToDouble(match -> Double.parseDouble(match.group(1)));
  }

  /** The groups of the last match. */
  public double[] numbers(String pattern) {
    MatchResult match = last(pattern);
    return IntStream.rangeClosed(1, match.groupCount())
        .mapToDouble(group -> Double.parseDouble(match.group(group)))
        .toArray();
  }
}
