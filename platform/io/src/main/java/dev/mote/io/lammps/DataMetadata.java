package dev.mote.io.lammps;

import dev.mote.io.text.Decimals;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a loaded data file held that only LAMMPS has a use for. It is kept as a world's {@code
 * World.metadata}, so that the input script of that file can also read the saved one.
 */
final class DataMetadata {
  /** What the loaded file was like. */
  enum Trait {
    TRICLINIC,
    SPHERES,
    NO_LABELS
  }

  private static final String COUNT = "lmp.count.";
  private static final String MASS = "lmp.mass.";
  private static final String SECTION = "lmp.section.";
  private static final String TRAIT = "lmp.trait.";

  private final Map<String, String> texts;

  DataMetadata(Map<String, String> texts) {
    this.texts = new LinkedHashMap<>(texts);
  }

  Map<String, String> texts() {
    return texts;
  }

  void set(Trait trait, boolean holds) {
    if (holds) {
      texts.put(TRAIT + trait, "");
    }
  }

  boolean has(Trait trait) {
    return texts.containsKey(TRAIT + trait);
  }

  /** Keeps a number of the header, such as that of "bond types". */
  void setCount(String what, int count) {
    texts.put(COUNT + what, Integer.toString(count));
  }

  int count(String what) {
    return Math.clamp((long) number(COUNT + what, 0), 0, LammpsSyntax.MOST_TYPES);
  }

  void setMass(int type, double mass) {
    texts.put(MASS + type, Decimals.text(mass));
  }

  /** For a type that no particle has. */
  double mass(int type) {
    return number(MASS + type, 1);
  }

  private double number(String key, double otherwise) {
    return Decimals.parse(texts.getOrDefault(key, "")).orElse(otherwise);
  }

  void setSection(String title, List<String> rows) {
    texts.put(SECTION + title, String.join("\n", rows));
  }

  boolean hasSections() {
    return !keysAfter(SECTION).isEmpty();
  }

  private List<String> keysAfter(String prefix) {
    return texts.keySet().stream()
        .filter(key -> key.startsWith(prefix))
        .map(key -> key.substring(prefix.length()))
        .toList();
  }

  /** Writes the header's lines such as "2 extra bond per atom". */
  void writeExtras(WordWriter out) throws IOException {
    for (String what : keysAfter(COUNT)) {
      if (what.startsWith("extra")) {
        out.number(count(what)).line(what);
      }
    }
  }

  void writeSections(WordWriter out) throws IOException {
    for (String title : keysAfter(SECTION)) {
      out.section(title);
      out.line(texts.getOrDefault(SECTION + title, ""));
    }
  }
}
