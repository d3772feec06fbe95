package dev.mote.io.xyz;

import dev.mote.api.Field;
import dev.mote.io.text.ColumnNames;
import dev.mote.io.text.ParticleTable;
import dev.mote.io.text.TextLines;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** What each word of a particle's line holds. */
record XyzColumns(List<Kind> kinds, List<String> names) {
  enum Kind {
    NUMBER,
    TRUTH,
    SPECIES,
    ATOMIC_NUMBER,
    SKIPPED
  }

  /** mote's key for a file whose {@code Z} holds numbered species, which need not be elements. */
  static final String NUMBERED = "numbered_species";

  private static final Set<String> SPECIES = Set.of("species", "element", "symbols");

  /** A species and a position, and whatever more the present line, a frame's first, has. */
  static XyzColumns plain(TextLines row, Consumer<String> warnings) {
    if (row.words() < 4 || row.words() > ColumnNames.MOST) {
      throw row.error("expected a species, x, y and z, not " + TextLines.quoted(row.text()));
    }
    XyzColumns layout = plain();
    for (int word = 4; word < row.words(); word++) {
      layout.add(row.isNumber(word) ? Kind.NUMBER : Kind.SKIPPED, "column" + (word + 1));
      if (!row.isNumber(word)) {
        warnings.accept("skipped the text in column " + (word + 1));
      }
    }
    return layout;
  }

  static XyzColumns plain() {
    return new XyzColumns(
        new ArrayList<>(List.of(Kind.SPECIES, Kind.NUMBER, Kind.NUMBER, Kind.NUMBER)),
        new ArrayList<>(List.of("species", "x", "y", "z")));
  }

  /** From a value such as {@code species:S:1:pos:R:3}. */
  static XyzColumns of(String properties, XyzComment comment, Consumer<String> warnings) {
    String[] parts = properties.split(":", -1);
    if (parts.length % 3 != 0) {
      throw comment.error(
          "Properties must be a list of name:type:count, not " + TextLines.quoted(properties));
    }
    XyzColumns layout = new XyzColumns(new ArrayList<>(), new ArrayList<>());
    Set<String> seen = new HashSet<>();
    boolean named =
        IntStream.range(0, parts.length / 3)
            .anyMatch(at -> isSpecies(parts[3 * at], parts[3 * at + 1]));
    for (int at = 0; at < parts.length; at += 3) {
      String name = parts[at];
      String type = parts[at + 1].toUpperCase(Locale.ROOT);
      int width = parts[at + 2].matches("[0-9]{1,9}") ? Integer.parseInt(parts[at + 2]) : 0;
      if (!type.matches("[SRIL]") || width == 0) {
        throw comment.error(
            "a property needs a type S, R, I or L and a count, not "
                + TextLines.quoted(name + ":" + parts[at + 1] + ":" + parts[at + 2]));
      } else if (layout.kinds.size() + width > ColumnNames.MOST) {
        throw comment.error("there are more than " + ColumnNames.MOST + " columns");
      } else if (width > 1 && name.length() > ParticleTable.LONGEST_NAME) {
        throw comment.error("the name " + TextLines.quoted(name) + " is too long");
      } else if (!seen.add(name)) {
        throw comment.error("two properties are named " + TextLines.quoted(name));
      }
      if (isSpecies(name, type) && width == 1 && !layout.kinds.contains(Kind.SPECIES)) {
        layout.add(Kind.SPECIES, "(species)");
      } else if (name.equals("Z") && type.equals("I") && width == 1) {
        Kind alone = comment.words(NUMBERED).isPresent() ? Kind.SPECIES : Kind.ATOMIC_NUMBER;
        layout.add(named ? Kind.SKIPPED : alone, "(Z)");
      } else {
        Kind kind = type.equals("S") ? Kind.SKIPPED : type.equals("L") ? Kind.TRUTH : Kind.NUMBER;
        if (kind == Kind.SKIPPED) {
          warnings.accept("skipped the text in " + TextLines.quoted(name));
        }
        layout.fields(name, width).forEach(field -> layout.add(kind, field));
      }
    }
    if (!layout.names.contains(Field.X.name()) || !layout.names.contains(Field.Y.name())) {
      throw comment.error("Properties has no pos:R:3");
    }
    return new XyzColumns(layout.kinds, ColumnNames.identifiers(layout.names));
  }

  private static boolean isSpecies(String name, String type) {
    return SPECIES.contains(name.toLowerCase(Locale.ROOT)) && type.equalsIgnoreCase("S");
  }

  private List<String> fields(String property, int width) {
    String lower = property.toLowerCase(Locale.ROOT);
    List<String> known =
        switch (lower) {
          case "pos", "position", "positions" -> List.of("x", "y", "z");
          case "velo", "vel", "velocity", "velocities" -> List.of("vx", "vy", "vz");
          case "force", "forces" -> List.of("fx", "fy", "fz");
          case "mass", "masses" -> List.of("mass");
          case "id", "type", "radius" -> List.of(lower);
          default -> List.of();
        };
    boolean fits = width == known.size() || (width == 2 && known.size() == 3);
    if (fits && !names.contains(known.getFirst())) {
      return known.subList(0, width);
    }
    return width == 1
        ? List.of(XyzFormat.KEYWORDS.unescape(property))
        : IntStream.rangeClosed(1, width).mapToObj(n -> property + "_" + n).toList();
  }

  private void add(Kind kind, String name) {
    kinds.add(kind);
    names.add(name);
  }
}
