package dev.mote.api;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Sites for {@link World#lattice}: whole unit cells, with the sites centred in them.
 *
 * @param spacing the side of a unit cell; a hex cell is √3 times as high
 * @param min the lowest corner to fill, or empty for the box's
 * @param max the highest corner to fill, or empty for the box's
 */
public record Lattice(Kind kind, double spacing, List<Double> min, List<Double> max) {
  /** The arrangement of sites in a unit cell. */
  public enum Kind {
    SQUARE,
    HEX,
    CUBIC,
    BCC,
    FCC;

    /** The word that scripts use. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** The kind with this {@link #word}. */
    public static Kind named(String word) {
      for (Kind kind : values()) {
        if (kind.word().equals(word)) {
          return kind;
        }
      }
      throw Names.unknown("lattice kind", word, Arrays.stream(values()).map(Kind::word).toList());
    }
  }

  public Lattice {
    Require.positive("spacing", spacing);
    min = List.copyOf(min);
    max = List.copyOf(max);
  }

  /** A lattice that fills the box. */
  public static Lattice of(Kind kind, double spacing) {
    return new Lattice(kind, spacing, List.of(), List.of());
  }
}
