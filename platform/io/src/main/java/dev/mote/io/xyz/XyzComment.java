package dev.mote.io.xyz;

import dev.mote.api.MoteException;
import dev.mote.api.plugin.Source;
import dev.mote.io.text.Decimals;
import dev.mote.io.text.TextLines;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A frame's second line: free text, or in extended XYZ pairs such as {@code pbc="T T F"}. */
final class XyzComment {
  private static final String ENCLOSED =
      "\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'|\\{[^{}]*+}|\\[(?:[^\\[\\]]++|\\[[^\\[\\]]*+])*+]";

  /** A key may be enclosed as a value may, and one in double quotes may stand with no value. */
  private static final Pattern PAIR =
      Pattern.compile(
          "(?:(?<!\\S)(?<enclosed>%1$s)|(?<![\\w.-])(?<bare>[\\w.-]++))\\s*+=(?:\\s++(?![\\w.-]++=|\"[^\"]*+\"=))?+(?<value>%1$s|\\S*+)|(?<!\\S)\"[^\"]*+(?<!=)\"(?!\\S)"
              .formatted(ENCLOSED));

  /** Prose such as "lattice = 4.05, fcc" is not meant for a program. */
  private static final Pattern EXTENDED =
      Pattern.compile(
          "(?<![\\w.-])(?:Lattice=|Properties=|(?i:(?:lattice|properties)[\"'}\\]]\\s*+=|lattice\\s*+=\\s*+[\"'{\\[]|properties\\s*+=\\s*+\\S{1,99}:))");

  private static final List<String> ONLY_ONCE = List.of("Lattice", "Properties", "pbc", "Origin");

  private final Source source;
  private final long line;
  private final Map<String, String> values = new HashMap<>();

  XyzComment(Source source, long line, String text) {
    this.source = source;
    this.line = line;
    if (!EXTENDED.matcher(text).find()) {
      return;
    }
    Set<String> swallowed = new LinkedHashSet<>();
    for (Matcher pair = PAIR.matcher(text); pair.find(); ) {
      String value = pair.group("value");
      if (value == null) {
        continue;
      }
      String enclosed = pair.group("enclosed");
      String key =
          enclosed == null ? pair.group("bare") : enclosed.substring(1, enclosed.length() - 1);
      if (value.startsWith("\"") && (value.length() == 1 || !value.endsWith("\""))) {
        throw error("the quote after " + TextLines.quoted(key) + " is not closed");
      } else if (values.put(key, value) != null && ONLY_ONCE.contains(key)) {
        throw error(key + " is given twice");
      }
      // A stray quote swallows the keys that follow it, up to the quote that opens a later value.
      if (value.endsWith("=\"") || (pair.end() < text.length() && text.charAt(pair.end()) > ' ')) {
        ONLY_ONCE.stream()
            .filter(inner -> value.contains(" " + inner + "="))
            .forEach(swallowed::add);
      }
    }
    for (String key : swallowed) {
      if (!values.containsKey(key)) {
        throw error(key + " is inside the quotes of another value");
      }
    }
  }

  /** A value's items, without quotes and brackets. */
  Optional<List<String>> words(String key) {
    return words(key, _ -> true);
  }

  /**
   * ASE's keys differ by letter case, and its users choose them freely. So a key in another case
   * counts only if the usual one is absent, and if its value {@code fits}.
   */
  private Optional<List<String>> words(String key, Predicate<List<String>> fits) {
    String exact = values.get(key);
    if (exact != null) {
      return Optional.of(items(exact));
    }
    List<List<String>> others =
        values.entrySet().stream()
            .filter(pair -> pair.getKey().equalsIgnoreCase(key))
            .map(pair -> items(pair.getValue()))
            .filter(fits)
            .toList();
    if (others.size() > 1 && ONLY_ONCE.contains(key)) {
      throw error(key + " is given twice");
    }
    return others.stream().findFirst();
  }

  private static List<String> items(String value) {
    return Arrays.stream(value.split("[\\s,\"'\\[\\]{}]+"))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  /** The box's three vectors. */
  Optional<double[]> lattice(Consumer<String> warnings) {
    // Up to six numbers are the cell's lengths and angles, and more are vectors with a slip.
    Optional<List<String>> words = words("Lattice", all -> isVector(all) && all.size() > 6);
    if (words.isEmpty() && words("Lattice", XyzComment::isVector).isPresent()) {
      warnings.accept("its lattice is not 9 numbers, so it gives no box");
    }
    return words.map(all -> numbers("Lattice", all, 9));
  }

  /** The box's lowest corner. The key may also tell where a structure came from. */
  Optional<double[]> origin() {
    return words("Origin", all -> all.size() == 3 && all.stream().allMatch(XyzComment::isNumber))
        .filter(XyzComment::isVector)
        .map(all -> numbers("Origin", all, 3));
  }

  private static boolean isVector(List<String> words) {
    return words.stream().filter(XyzComment::isNumber).count() > 1;
  }

  private static boolean isNumber(String word) {
    return Decimals.parse(word).isPresent();
  }

  private double[] numbers(String key, List<String> words, int count) {
    double[] numbers = words.stream().mapToDouble(word -> finite(key, word)).toArray();
    if (numbers.length != count) {
      throw error(key + " needs " + count + " values, not " + numbers.length);
    }
    return numbers;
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
