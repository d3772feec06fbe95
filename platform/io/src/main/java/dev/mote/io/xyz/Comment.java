package dev.mote.io.xyz;

import dev.mote.api.MoteException;
import dev.mote.api.plugin.Source;
import dev.mote.io.text.Decimals;
import dev.mote.io.text.TextLines;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A frame's second line: free text, or in extended XYZ pairs such as {@code pbc="T T F"}. */
final class Comment {
  private static final String VALUE =
      "\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'|\\{[^{}]*+}|\\[(?:[^\\[\\]]++|\\[[^\\[\\]]*+])*+]|\\S*+";
  private static final Pattern PAIR =
      Pattern.compile("(?<![\\w.-])([\\w.-]++)\\s*+=(?:\\s++(?![\\w.-]++=))?+(" + VALUE + ")");

  /** Prose such as "lattice = 4.05, fcc" is not meant for a program. */
  private static final Pattern EXTENDED =
      Pattern.compile(
          "(?<![\\w.-])(?:Lattice=|Properties=|(?i:lattice\\s*+=\\s*+[\"'{\\[]|properties\\s*+=\\s*+\\S{1,99}:))");

  private static final Set<String> ONLY_ONCE = Set.of("lattice", "properties", "pbc", "origin");

  private final Source source;
  private final long line;
  private final Map<String, String> values = new HashMap<>();

  Comment(Source source, long line, String text) {
    this.source = source;
    this.line = line;
    if (!EXTENDED.matcher(text).find()) {
      return;
    }
    for (Matcher pair = PAIR.matcher(text); pair.find(); ) {
      String key = pair.group(1).toLowerCase(Locale.ROOT);
      String value = pair.group(2);
      if (value.startsWith("\"") && (value.length() == 1 || !value.endsWith("\""))) {
        throw error("the quote after " + TextLines.quoted(pair.group(1)) + " is not closed");
      } else if (values.put(key, value) != null && ONLY_ONCE.contains(key)) {
        throw error(pair.group(1) + " is given twice");
      }
    }
    // A stray quote would swallow the key that follows it.
    for (String key : List.of("Lattice", "Properties")) {
      if (text.contains(" " + key + "=") && words(key).isEmpty()) {
        throw error(key + " is inside the quotes of another value");
      }
    }
  }

  /** A value's items, without quotes and brackets. */
  Optional<List<String>> words(String key) {
    return Optional.ofNullable(values.get(key.toLowerCase(Locale.ROOT)))
        .map(value ->
            Arrays.stream(value.split("[\\s,\"'\\[\\]{}]+"))
                .filter(word -> !word.isEmpty())
                .toList());
  }

  Optional<List<String>> words(String key, int count) {
    Optional<List<String>> words = words(key);
    if (words.isPresent() && words.get().size() != count) {
      throw error(key + " needs " + count + " values, not " + words.get().size());
    }
    return words;
  }

  Optional<double[]> numbers(String key, int count) {
    words(key).ifPresent(words -> words.forEach(word -> finite(key, word)));
    return words(key, count)
        .map(words -> words.stream().mapToDouble(word -> finite(key, word)).toArray());
  }

  private double finite(String key, String word) {
    double value = Decimals.parse(word).orElse(Double.NaN);
    if (!Double.isFinite(value)) {
      throw error(key + " must hold finite numbers, not " + TextLines.quoted(word));
    }
    return value;
  }

  /** For keys that other programs may use for something that is no number. */
  OptionalDouble numberIfAny(String key) {
    return Decimals.parse(String.join(" ", words(key).orElse(List.of())));
  }

  MoteException error(String cause) {
    return source.error(line, cause);
  }
}
