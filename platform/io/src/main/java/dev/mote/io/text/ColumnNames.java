package dev.mote.io.text;

import dev.mote.api.Field;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns the names of a file's columns into names that a world accepts for fields. */
public final class ColumnNames {
  /** The most columns in one file. */
  public static final int MOST = 4096;

  /** Composing accents takes quadratic time, so it is left out for longer names. */
  private static final int LONGEST_COMPOSED = 1024;

  private static final Pattern FOREIGN = Pattern.compile("[^\\p{L}\\p{N}_$]+");

  private ColumnNames() {}

  /** {@code c_stress[1]} becomes {@code c_stress_1}, {@code 2nd} {@code _2nd}, and so on. */
  public static String identifier(String name) {
    String composed =
        name.length() > LONGEST_COMPOSED ? name : Normalizer.normalize(name, Normalizer.Form.NFC);
    String joined = FOREIGN.matcher(composed).replaceAll(" ").strip().replace(' ', '_');
    if (joined.isEmpty()) {
      return "column";
    }
    int first = joined.codePointAt(0);
    if (!Character.isLetter(first) && first != '_' && first != '$') {
      return "_" + joined;
    }
    return Field.RESERVED.contains(joined) ? joined + "_" : joined;
  }

  /** An identifier for each name, all different: a second {@code q} becomes {@code q_2}. */
  public static List<String> identifiers(List<String> names) {
    // A name that is fine as it stands is never taken by one that had to change.
    Set<String> fine = new HashSet<>(names);
    Set<String> taken = new HashSet<>();
    Field.BUILT_IN.forEach(field -> fine.add(field.name()));
    Map<String, Integer> lastSuffixes = new HashMap<>();
    List<String> result = new ArrayList<>();
    for (String name : names) {
      String base = identifier(name);
      String unique = base;
      while ((!unique.equals(name) && fine.contains(unique)) || !taken.add(unique)) {
        unique = base + "_" + lastSuffixes.merge(base, 2, (last, _) -> last + 1);
      }
      result.add(unique);
    }
    return result;
  }
}
