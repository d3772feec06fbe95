package dev.mote.io.lammps;

import dev.mote.api.Require;
import dev.mote.api.plugin.Source;
import dev.mote.io.text.TextLines;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What lines and values look like in both kinds of file. */
final class LammpsSyntax {
  /** Each type up to the highest takes a place in a list, so a stray number must not size it. */
  static final int MOST_TYPES = 1_000_000;

  /** How many lines of prose may stand above a header. */
  static final int MOST_TITLE_LINES = 20;

  static final List<String> AXES = List.of("x", "y", "z");

  private LammpsSyntax() {}

  /** Moves to the next line with more than a comment, and gives its comment; null at the end. */
  static @Nullable String advance(TextLines lines) throws IOException {
    while (lines.next()) {
      String comment = lines.cutComment();
      if (lines.words() > 0) {
        return comment;
      }
    }
    return null;
  }

  /** A number that has lost its last digits still reads as a number. */
  static void warnIfUnended(TextLines lines, Source source) {
    if (!lines.endedWithNewline()) {
      source.warn(
          "line " + lines.number() + " has no line end, so its last value may be cut short");
    }
  }

  /** The words from one on, in lower case with single spaces. */
  static String phrase(TextLines lines, int from) {
    return String.join(" ", words(lines, from)).toLowerCase(Locale.ROOT);
  }

  static List<String> words(TextLines lines, int from) {
    return IntStream.range(from, lines.words()).mapToObj(lines::word).toList();
  }

  static void requireWords(TextLines lines, int count, String what) {
    if (lines.words() != count) {
      throw lines.error(
          "expected "
              + count
              + (count == 1 ? " value (" : " values (")
              + what
              + "), but the line has "
              + lines.words());
    }
  }

  /** A word as a whole number from 1 up to a limit. */
  static long ordinal(TextLines lines, int word, String what, long most) {
    long value = lines.whole(word, what);
    if (value < 1 || value > most) {
      throw lines.error(what + " must be from 1 to " + most + ", not " + value);
    }
    return value;
  }

  /** An atom's id. Under {@code atom_modify id no} all are 0. */
  static long id(TextLines lines, int word) {
    String what = "an atom's id";
    return lines.whole(word, what) == 0 ? 0 : ordinal(lines, word, what, 1L << 52);
  }

  static double mass(TextLines lines, int word) {
    double mass = lines.decimal(word, "mass");
    if (!(mass > 0)) {
      throw lines.error("mass must be above 0, not " + Require.text(mass));
    }
    return mass;
  }
}
