package dev.mote.app.sweep;

import dev.mote.api.MoteException;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A parameter, and the values that it takes in turn, each as text for {@code --set}. */
public record VariedParameter(String name, List<String> values) {
  private static final String COMMA_OUTSIDE_QUOTES = ",(?=(?:[^\"]*+\"[^\"]*+\")*+[^\"]*+$)";

  /** Reads {@code name=a,b,c}, where any item may be a range {@code from:to:step}. */
  public static VariedParameter parse(String text) {
    int equals = text.indexOf('=');
    if (equals < 1) {
      throw refusal(text, "write NAME=A,B,C or NAME=FROM:TO:STEP");
    }
    Set<String> values = new LinkedHashSet<>();
    for (String item : text.substring(equals + 1).split(COMMA_OUTSIDE_QUOTES, -1)) {
      for (String value : expand(text, item.strip())) {
        if (!values.add(value)) {
          throw refusal(text, "the value '" + value + "' comes twice");
        }
      }
    }
    return new VariedParameter(text.substring(0, equals), List.copyOf(values));
  }

  private static List<String> expand(String text, String item) {
    if (item.isEmpty()) {
      throw refusal(text, "a value is missing");
    } else if (item.chars().filter(one -> one == '"').count() % 2 == 1) {
      throw refusal(text, "a quote is not closed");
    } else if (item.startsWith("\"") && item.endsWith("\"")) {
      return List.of(item.substring(1, item.length() - 1).replace("\"\"", "\""));
    }
    List<String> parts = List.of(item.split(":", -1));
    if (parts.size() == 1 || !Csv.NUMBER.matcher(parts.getFirst()).matches()) {
      return List.of(item);
    } else if (parts.size() != 3 || !parts.stream().allMatch(Csv.NUMBER.asMatchPredicate())) {
      throw refusal(
          text, "a range is three numbers, FROM:TO:STEP; put other text in double quotes");
    }
    List<BigDecimal> numbers = parts.stream().map(BigDecimal::new).toList();
    return range(text, numbers.get(0), numbers.get(1), numbers.get(2));
  }

  /** In decimal, where three tenths are 0.3 and ten of them reach 1. */
  private static List<String> range(String text, BigDecimal from, BigDecimal to, BigDecimal step) {
    BigDecimal span = to.subtract(from);
    if (step.signum() == 0 || span.signum() == -step.signum()) {
      throw refusal(text, "steps of " + step + " do not lead from " + from + " to " + to);
    }
    BigDecimal steps = span.divideToIntegralValue(step);
    if (steps.compareTo(BigDecimal.valueOf(SweepPlan.MOST_RUNS)) >= 0) {
      throw refusal(text, SweepPlan.TOO_MANY);
    }
    return IntStream.rangeClosed(0, steps.intValue())
        .mapToObj(taken -> from.add(step.multiply(BigDecimal.valueOf(taken))))
        .map(value -> value.stripTrailingZeros().toPlainString())
        .toList();
  }

  private static MoteException refusal(String text, String cause) {
    return new MoteException("--vary " + text + ": " + cause);
  }
}
