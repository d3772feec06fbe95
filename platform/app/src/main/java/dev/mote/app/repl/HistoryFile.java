package dev.mote.app.repl;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.function.Consumer;

/** The file in which entries outlive their session. */
final class HistoryFile {
  static final int ENTRIES = 5000;

  private HistoryFile() {}

  /** The file, made if need be; or nothing, after a warning, if it cannot be written. */
  static Optional<Path> prepare(Path file, Consumer<String> warnings) {
    try {
      Path folder = file.toAbsolutePath().getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND).close();
      keepPrivate(file);
      return Optional.of(file);
    } catch (IOException _) {
      warnings.accept(
          "history will not be kept, since " + file + " cannot be written; MOTE_HOME moves it");
      return Optional.empty();
    }
  }

  private static void keepPrivate(Path file) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (view != null && Files.isRegularFile(file)) {
      view.setPermissions(PosixFilePermissions.fromString("rw-------"));
    }
  }
}
