package dev.mote.io.lammps;

import dev.mote.io.text.Decimals;
import dev.mote.io.text.TextLines;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a data file says of its types of atoms, or of one kind of link. Here they count from 0. */
final class TypeTable {
  /** As ASE and OVITO name the element, and as mote adds a radius, after a mass. */
  private static final Pattern REMARK = Pattern.compile("([A-Z][a-z]?)? *(?:radius=(\\S+))?");

  private final TextLines lines;
  private final String what;
  private final String[] names;
  private final Map<String, Integer> labels = new HashMap<>();
  private final double[] masses;
  private final double[] radii;

  TypeTable(TextLines lines, String what, int count) {
    this.lines = lines;
    this.what = what;
    names = new String[count];
    masses = new double[count];
    radii = new double[count];
    Arrays.fill(names, "");
    Arrays.fill(radii, Double.NaN);
  }

  int count() {
    return names.length;
  }

  /** The type of which a word is the label, or −1. */
  int labelled(int word) {
    return labels.isEmpty() ? -1 : labels.getOrDefault(lines.word(word), -1);
  }

  /** The type that a word gives, by label or by number. */
  int read(int word) {
    int labelled = labelled(word);
    return labelled >= 0 ? labelled : (int) LammpsSyntax.ordinal(lines, word, what, count()) - 1;
  }

  /** Gives a type a name that no row uses. A label would replace it. */
  void name(int type, String name) {
    if (type < count()) {
      names[type] = name;
    }
  }

  void readLabel() {
    if (lines.words() > 2) {
      lines.cutAtFirstHash();
    }
    LammpsSyntax.requireWords(lines, 2, "type label");
    int type = read(0);
    if (lines.isNumber(1) && !Character.isLetter(lines.word(1).charAt(0))) {
      throw lines.error("a label cannot be a number");
    } else if (labels.put(lines.word(1), type) != null) {
      throw lines.error("two types have the label " + TextLines.quoted(lines.word(1)));
    }
    names[type] = lines.word(1);
  }

  void readMass(String comment) {
    LammpsSyntax.requireWords(lines, 2, "type mass");
    int type = read(0);
    if (masses[type] > 0) {
      throw lines.error("type " + (type + 1) + " has a mass already");
    }
    masses[type] = LammpsSyntax.mass(lines, 1);
    Matcher remark = REMARK.matcher(comment);
    if (remark.matches()) {
      if (names[type].isEmpty() && remark.group(1) != null) {
        names[type] = remark.group(1);
      }
      if (remark.group(2) != null) {
        radii[type] = Decimals.parse(remark.group(2)).orElse(Double.NaN);
      }
    }
  }

  /** Adds the masses and radii that the Masses section gave, unless the atoms have their own. */
  void addTo(Map<String, double[]> columns) {
    double[] types = columns.getOrDefault("type", new double[0]);
    if (Arrays.stream(masses).allMatch(mass -> mass > 0)) {
      columns.putIfAbsent("mass", Arrays.stream(types).map(type -> masses[(int) type]).toArray());
    }
    if (Arrays.stream(radii).allMatch(Double::isFinite)) {
      columns.putIfAbsent("radius", Arrays.stream(types).map(type -> radii[(int) type]).toArray());
    }
  }

  void forEachMass(BiConsumer<Integer, Double> action) {
    IntStream.range(0, count())
        .filter(type -> masses[type] > 0)
        .forEach(type -> action.accept(type, masses[type]));
  }

  List<String> species() {
    return Arrays.stream(names).allMatch(String::isEmpty) ? List.of() : List.of(names);
  }
}
