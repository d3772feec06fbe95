package dev.mote.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Locale;
import java.util.OptionalDouble;

/** Doubles as text that reads back to the same bits, here and in C, Python and Fortran. */
public final class Decimals {
  private static final double LARGEST_EXACT = 0x1p53;
  private static final int EXACT_DIGITS = 15;

  private Decimals() {}

  /** Appends such as {@code 3}, {@code 0.1}, {@code 1.5e-7}, {@code -0.0} or {@code NaN}. */
  public static StringBuilder append(StringBuilder out, double value) {
    double size = Math.abs(value);
    if (size <= LARGEST_EXACT && Double.compare(value, (double) (long) value) == 0) {
      return out.append((long) value);
    }
    int start = out.length();
    out.append(value);
    int exponent = size < 1e-3 || size >= 1e7 ? out.indexOf("E", start) : -1;
    if (exponent >= 0) {
      out.setCharAt(exponent, 'e');
      if (out.charAt(exponent - 1) == '0' && out.charAt(exponent - 2) == '.') {
        out.delete(exponent - 2, exponent);
      }
    }
    return out;
  }

  public static String text(double value) {
    return append(new StringBuilder(), value).toString();
  }

  /** The number that a word spells, also as {@code 1.0D+00}, {@code nan} or {@code -inf}. */
  public static OptionalDouble parse(String word) {
    byte[] bytes = word.getBytes(UTF_8);
    double plain = plain(bytes, 0, bytes.length);
    if (!Double.isNaN(plain)) {
      return OptionalDouble.of(plain);
    }
    String lower = word.toLowerCase(Locale.ROOT).replace('\u2212', '-');
    return switch (lower) {
      case "nan", "-nan", "+nan" -> OptionalDouble.of(Double.NaN);
      case "inf", "+inf", "infinity", "+infinity" -> OptionalDouble.of(Double.POSITIVE_INFINITY);
      case "-inf", "-infinity" -> OptionalDouble.of(Double.NEGATIVE_INFINITY);
      default -> {
        byte[] respelt = lower.replace('d', 'e').getBytes(UTF_8);
        double value = plain(respelt, 0, respelt.length);
        yield Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
      }
    };
  }

  /** A finite number in the usual spelling, or else NaN. Java's own, such as 1f, are not usual. */
  static double plain(byte[] bytes, int from, int to) {
    // Ids, types and zeros are half of most files.
    long whole = 0;
    int at = from;
    while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
      whole = 10 * whole + bytes[at++] - '0';
    }
    if (at == to && to > from && to - from <= EXACT_DIGITS) {
      return (double) whole;
    }
    for (; at < to; at++) {
      byte b = bytes[at];
      if ((b < '0' || b > '9') && b != '.' && b != '-' && b != '+' && b != 'e' && b != 'E') {
        return Double.NaN;
      }
    }
    try {
      double value = from == to ? Double.NaN : JavaDoubleParser.parseDouble(bytes, from, to - from);
      return Double.isFinite(value) ? value : Double.NaN;
    } catch (NumberFormatException malformed) {
      return Double.NaN;
    }
  }
}
