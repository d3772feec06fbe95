package dev.mote.io.file;

import java.nio.file.Path;
import java.util.Locale;

/**
 * The parts of a name such as {@code run.XYZ.gz}, each as it was written.
 *
 * @param stem {@code run}
 * @param dotExtension {@code .XYZ}, or empty
 * @param dotGz {@code .gz}, or empty
 */
public record FileName(String stem, String dotExtension, String dotGz) {
  private static final String GZ = ".gz";

  public static FileName of(Path file) {
    Path last = file.getFileName();
    String name = last == null ? "" : last.toString();
    int packed = name.length() - GZ.length();
    int end = name.regionMatches(true, packed, GZ, 0, GZ.length()) ? packed : name.length();
    int dot = name.lastIndexOf('.', end - 1);
    int start = dot < 0 ? end : dot;
    return new FileName(name.substring(0, start), name.substring(start, end), name.substring(end));
  }

  /** An extension as it is compared and shown: in lower case, after one dot. */
  public static String normal(String extension) {
    return (extension.startsWith(".") ? "" : ".") + extension.toLowerCase(Locale.ROOT);
  }

  public boolean packed() {
    return !dotGz.isEmpty();
  }

  public String whole() {
    return stem + dotExtension + dotGz;
  }

  public String numbered(long step) {
    return String.format(Locale.ROOT, "%s-%06d%s%s", stem, step, dotExtension, dotGz);
  }
}
