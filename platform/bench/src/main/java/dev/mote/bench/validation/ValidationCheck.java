package dev.mote.bench.validation;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** One measured value beside its published one. The tolerance is absolute. */
record ValidationCheck(
    String name, double measured, double expected, double tolerance, String source) {
  static final List<String> HEADINGS =
      List.of("check", "measured", "published", "within", "result", "source");

  private static final double WIDEST_SHARE = 1.0 / 3;

  static ValidationCheck of(JsonNode json) {
    return new ValidationCheck(
        json.path("name").asText(),
        number(json.path("measured")),
        number(json.path("expected")),
        number(json.path("tolerance")),
        json.path("source").asText());
  }

  /** JSON has null for what is not finite, which must not pass for 0. */
  static double number(JsonNode json) {
    return json.isNumber() ? json.doubleValue() : Double.NaN;
  }

  boolean passes() {
    return !tooWide() && Math.abs(measured - expected) <= tolerance;
  }

  /** A tolerance that comes from the run's own scatter grows when the run goes wrong. */
  private boolean tooWide() {
    return expected != 0 && tolerance > WIDEST_SHARE * Math.abs(expected);
  }

  List<String> cells() {
    return List.of(
        name,
        text(measured),
        text(expected),
        text(tolerance, 2),
        passes() ? "pass" : tooWide() ? "FAIL: the tolerance is too wide" : "FAIL",
        source);
  }

  /** With one digit beyond the tolerance's first. */
  private String text(double value) {
    double digits = Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(tolerance)) + 2;
    return text(value, Double.isNaN(digits) ? 6 : (int) Math.clamp(digits, 2, 12));
  }

  static String text(double value, int digits) {
    if (!Double.isFinite(value)) {
      return "not a number";
    }
    BigDecimal rounded =
        BigDecimal.valueOf(value)
            .round(new MathContext(digits, RoundingMode.HALF_EVEN))
            .stripTrailingZeros();
    return Math.abs(value) >= 1 ? rounded.toPlainString() : rounded.toString().replace('E', 'e');
  }
}
