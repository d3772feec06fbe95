package dev.mote.app.plugins;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.mote.api.MoteException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.pf4j.util.FileUtils;

/** A folder of jars. Beside an installed one, a {@code .source} file says where it came from. */
record PluginFolder(Path path) {
  List<Path> jars() {
    if (!Files.isDirectory(path)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    } catch (IOException failure) {
      throw refusal("cannot read " + path, failure);
    }
  }

  Path jarFor(String id) {
    return path.resolve(id + ".jar");
  }

  /** Other processes see the old jar or the new one, never a part of either. */
  void store(Path content, Path jar, Path source) {
    Path part = path.resolve(UUID.randomUUID() + ".part");
    try {
      Files.createDirectories(path);
      // Copying the file itself would carry over the private permissions of a temporary one.
      Files.write(part, Files.readAllBytes(content));
      Files.move(part, jar, ATOMIC_MOVE);
    } catch (IOException failure) {
      FileUtils.optimisticDelete(part);
      throw refusal("cannot write to " + path, failure);
    }
    try {
      Files.writeString(note(jar), source.toAbsolutePath().toString());
    } catch (IOException _) {
      // The plugin is installed all the same, and a reload then takes the installed jar.
      FileUtils.optimisticDelete(note(jar));
    }
  }

  /** The jar that this one was installed from, if that is still there and now differs. */
  Optional<Path> changedSource(Path jar) {
    try {
      Path source = Path.of(Files.readString(note(jar)));
      return Files.mismatch(source, jar) < 0 ? Optional.empty() : Optional.of(source);
    } catch (IOException | InvalidPathException _) {
      return Optional.empty();
    }
  }

  void delete(Path jar) {
    try {
      Files.deleteIfExists(jar);
    } catch (IOException failure) {
      throw refusal("cannot delete " + jar, failure);
    }
    FileUtils.optimisticDelete(note(jar));
  }

  private static Path note(Path jar) {
    return jar.resolveSibling(jar.getFileName() + ".source");
  }

  static MoteException refusal(String what, IOException failure) {
    String cause =
        switch (failure) {
          case AccessDeniedException _ -> "permission denied";
          case FileAlreadyExistsException file -> file.getFile() + " is not a folder";
          default -> String.valueOf(failure.getMessage());
        };
    return new MoteException(what + ": " + cause, null, failure);
  }
}
