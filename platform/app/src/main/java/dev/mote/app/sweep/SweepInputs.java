package dev.mote.app.sweep;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the rows of a sweep depend on besides their own cells. Rows from different inputs never
 * share a file.
 *
 * @param settings by the words that an error calls them, such as {@code --steps}
 */
public record SweepInputs(Path script, Map<String, String> settings) {
  private static final String SCRIPT = "the script";
  private static final String INCLUDED = "the included script ";

  /** The digests of the scripts that a run read, under names that outlast a move of the folder. */
  public Map<String, String> sources(Collection<Path> files) {
    Map<String, String> sources = new HashMap<>(Map.of(SCRIPT, digest(script)));
    for (Path file : files) {
      if (!file.equals(script)) {
        sources.put(INCLUDED + folder().relativize(file.toAbsolutePath()), digest(file));
      }
    }
    return sources;
  }

  /**
   * The settings, and the present digests of the script and of the included scripts in {@code
   * noted}.
   */
  Map<String, String> entries(Collection<String> noted) {
    Map<String, String> entries = new TreeMap<>(settings);
    entries.put(SCRIPT, digest(script));
    for (String name : noted) {
      if (name.startsWith(INCLUDED)) {
        entries.put(name, digest(folder().resolve(name.substring(INCLUDED.length()))));
      }
    }
    return entries;
  }

  private Path folder() {
    return script.toAbsolutePath().resolveSibling("");
  }

  public static String digest(Path file) {
    try {
      byte[] sum = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
      return HexFormat.of().formatHex(sum);
    } catch (IOException _) {
      return "unreadable";
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
