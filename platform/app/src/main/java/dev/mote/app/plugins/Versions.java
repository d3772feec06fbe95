package dev.mote.app.plugins;

import com.github.zafarkhaja.semver.Version;
import dev.mote.api.MoteException;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Semantic versions and their ranges. PF4J's library reads no pre-release or build part in a range,
 * so each term is decided here, and the library only combines the answers.
 */
final class Versions {
  private static final String NAMES = "[\\w-]+(?:\\.[\\w-]+)*";

  /** Maven's forms pass too: 1.2, and 1.2.3.Final, whose last part is ignored. */
  private static final Pattern VERSION =
      Pattern.compile(
          "[vV]?(\\d{1,18})(?:\\.(\\d{1,18})(?:\\.(\\d{1,18})(?:\\.\\w+)*)?)?(?:-(%s))?(?:\\+%s)?"
              .formatted(NAMES, NAMES));

  /** From one version to another. Without spaces, only plain numbers are no pre-release. */
  private static final Pattern SPAN =
      Pattern.compile(
          "(?<![\\w.+=<>~^-])(?:(\\d[\\w.+-]*) +- *(\\d[\\w.+-]*)|([\\d.]+)- *([\\d.]+)(?![\\w.+-]))");

  private static final Pattern TERM = Pattern.compile("([<>!]?=|[<>~^])?\\s*([\\w*][\\w.*+-]*)");

  private Versions() {}

  static boolean isVersion(String text) {
    return VERSION.matcher(text).matches();
  }

  /** Such text, as 1.0b or 1.2.RELEASE, is compared by its numbers. */
  static boolean startsWithNumber(String text) {
    return VERSION.matcher(text).lookingAt();
  }

  /** Whether a range is one version and nothing else. */
  static boolean isBare(String range) {
    return isVersion(range) && !SPAN.matcher(range).matches();
  }

  static boolean satisfies(String version, String range) {
    if (range.isBlank() || range.strip().equals("*") || range.strip().equals(version)) {
      return true;
    }
    try {
      Version actual = parse(version);
      String terms = SPAN.matcher(range).replaceAll("(>=$1$3 & <=$2$4)");
      String answers =
          TERM.matcher(terms).replaceAll(term -> holds(actual, term) ? "=1.0.0" : "=0.0.0");
      return Version.of(1).satisfies(answers);
    } catch (RuntimeException malformed) {
      throw new MoteException(
          "the version " + version + " cannot be compared with '" + range + "'", null, malformed);
    }
  }

  private static boolean holds(Version actual, MatchResult term) {
    String operator = Objects.toString(term.group(1), "");
    String bound = term.group(2);
    Version release = actual.toStableVersion();
    if (!isVersion(bound) || (operator.isEmpty() && bound.matches("\\d+(\\.\\d+)?"))) {
      return bound.equals("*") || release.satisfies(operator + bound);
    }
    Version limit = parse(bound);
    // A Maven build on its way to a release stands in for that release.
    boolean snapshot = actual.preReleaseVersion().orElse("").equals("SNAPSHOT");
    boolean early = limit.preReleaseVersion().filter(name -> !name.equals("SNAPSHOT")).isPresent();
    int order =
        (snapshot && (early || !limit.isPreRelease()) ? release : actual)
            .compareToIgnoreBuildMetadata(limit);
    return switch (operator) {
      case "<" -> order < 0;
      case "<=" -> order <= 0;
      case ">" -> order > 0;
      case ">=" -> order >= 0;
      case "!=" -> order != 0;
      case "~", "^" -> order >= 0 && release.satisfies(operator + bound.replaceAll("[-+].*", ""));
      default -> order == 0;
    };
  }

  private static Version parse(String text) {
    Matcher parts = VERSION.matcher(text);
    if (!parts.lookingAt()) {
      throw new IllegalArgumentException(text);
    }
    String preRelease = parts.group(4);
    return Version.of(
        number(parts, 1),
        number(parts, 2),
        number(parts, 3),
        // The library takes neither underscores nor leading zeros.
        preRelease == null
            ? null
            : preRelease.replace('_', '-').replaceAll("(?<![^.])0+(?=\\d)", ""));
  }

  private static long number(Matcher parts, int group) {
    return Long.parseLong(Objects.toString(parts.group(group), "0"));
  }
}
