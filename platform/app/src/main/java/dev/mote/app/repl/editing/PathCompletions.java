package dev.mote.app.repl.editing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The paths that a half-typed one could become. */
final class PathCompletions {
  private PathCompletions() {}

  /** The entries of the typed folder; folders end in a slash, and hidden ones wait for a dot. */
  static List<String> beside(String typed) {
    String folder = typed.substring(0, typed.lastIndexOf('/') + 1);
    boolean hidden = typed.startsWith(".", folder.length());
    try (Stream<Path> entries = Files.list(Path.of(folder))) {
      return entries
          .map(entry -> entry.getFileName() + (Files.isDirectory(entry) ? "/" : ""))
          .filter(name -> hidden || !name.startsWith("."))
          .map(name -> folder + name)
          .toList();
    } catch (IOException | UncheckedIOException | InvalidPathException unreadable) {
      return List.of();
    }
  }
}
