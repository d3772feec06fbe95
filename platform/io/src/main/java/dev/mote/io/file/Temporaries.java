package dev.mote.io.file;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of unfinished files. Each tells its file and its process, in case that is killed. */
public final class Temporaries {
  private static final long PROCESS = ProcessHandle.current().pid();
  private static final Pattern NAME =
      Pattern.compile("\\.mote-\\p{XDigit}+-(\\d{1,18})-[-\\p{XDigit}]{36}\\.tmp");

  private Temporaries() {}

  static Path beside(Path target) {
    return target.resolveSibling(prefix(target) + PROCESS + "-" + UUID.randomUUID() + ".tmp");
  }

  /** Numbered files share it with the name that they come from. */
  private static String prefix(Path target) {
    String stem = FileName.of(target).stem().replaceFirst("(-\\d+)+$", "");
    return ".mote-" + Integer.toHexString(stem.hashCode()) + "-";
  }

  /**
   * Deletes what killed runs left of a file that this process has not begun to write. Those of
   * other files stay: in a shared folder, they may belong to a process on another machine.
   */
  public static void sweep(Path file) {
    try {
      Path target = AtomicFile.writableTarget(file);
      try (DirectoryStream<Path> found =
          Files.newDirectoryStream(target.resolveSibling("."), prefix(target) + "*")) {
        for (Path temporary : found) {
          Matcher name = NAME.matcher(FileName.of(temporary).whole());
          if (name.matches() && isOver(Long.parseLong(name.group(1)))) {
            Files.deleteIfExists(temporary);
          }
        }
      }
    } catch (IOException | DirectoryIteratorException _) {
      // A file that cannot be removed is no reason to refuse a run.
    }
  }

  /** In a container, each run may well get the id that the killed one had. */
  private static boolean isOver(long process) {
    return process == PROCESS || ProcessHandle.of(process).isEmpty();
  }
}
