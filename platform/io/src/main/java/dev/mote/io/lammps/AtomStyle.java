package dev.mote.io.lammps;

import dev.mote.io.text.TextLines;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The layout of a row of a data file's Atoms section.
 *
 * @param columns without the three image flags that may follow
 */
record AtomStyle(String name, List<String> columns) {
  static final AtomStyle ATOMIC = of("atomic", "id type x y z");
  static final AtomStyle CHARGE = of("charge", "id type q x y z");
  static final AtomStyle MOLECULAR = of("molecular", "id mol type x y z");
  static final AtomStyle FULL = of("full", "id mol type q x y z");
  static final AtomStyle SPHERE = of("sphere", "id type diameter density x y z");
  static final List<AtomStyle> PLAIN = List.of(ATOMIC, CHARGE, MOLECULAR, FULL, SPHERE);

  /** Some of these have as many columns as a style that is read, and must not pass for it. */
  private static final Set<String> OTHERS =
      Set.of(
          "amoeba",
          "apip",
          "body",
          "bpm",
          "dielectric",
          "dipole",
          "dpd",
          "edpd",
          "electron",
          "ellipsoid",
          "line",
          "mdpd",
          "meso",
          "oxdna",
          "peri",
          "rheo",
          "smd",
          "sph",
          "spin",
          "tdpd",
          "template",
          "tri",
          "wavepacket");

  private static AtomStyle of(String name, String columns) {
    return new AtomStyle(name, List.of(columns.split(" ")));
  }

  /** Those that the comment after {@code Atoms} allows: all plain ones if it names none. */
  static List<AtomStyle> allowedBy(String comment, TextLines lines) {
    List<String> words = List.of(comment.toLowerCase(Locale.ROOT).split("\\s+"));
    if (!words.getFirst().equals("hybrid")) {
      return named(words.getFirst(), lines).map(List::of).orElse(PLAIN);
    }
    List<AtomStyle> parts =
        words.stream().flatMap(word -> named(word, lines).stream()).distinct().toList();
    if (parts.isEmpty()) {
      throw lines.error("name the parts of the hybrid style, as in 'Atoms # hybrid sphere bond'");
    }
    return List.of(hybrid(parts));
  }

  private static Optional<AtomStyle> named(String word, TextLines lines) {
    String base = word.replaceFirst("/.*", "");
    if (OTHERS.contains(base)) {
      throw lines.error(
          "the atom style "
              + TextLines.quoted(word)
              + " is not one that mote reads: atomic, charge, full, molecular, bond, angle or sphere");
    }
    String name = base.equals("bond") || base.equals("angle") ? MOLECULAR.name : base;
    return PLAIN.stream().filter(style -> style.name.equals(name)).findFirst();
  }

  static AtomStyle hybrid(List<AtomStyle> parts) {
    return new AtomStyle(
        "hybrid " + parts.stream().map(AtomStyle::name).collect(Collectors.joining(" ")),
        Stream.concat(Stream.of(ATOMIC), parts.stream())
            .flatMap(part -> part.columns.stream())
            .distinct()
            .toList());
  }

  boolean hasMolecules() {
    return columns.contains("mol");
  }

  boolean hasSpheres() {
    return columns.contains("density");
  }

  /** What a density is multiplied by to give a mass. Discs count as spheres, as in LAMMPS. */
  static double volume(double radius) {
    return radius > 0 ? 4 * Math.PI / 3 * radius * radius * radius : 1;
  }
}
