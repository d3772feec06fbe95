package dev.mote.app.process;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The folder in which mote keeps a user's own data. */
public final class HomeFolder {
  private HomeFolder() {}

  public static Path ofProcess() {
    return find(System.getenv(), System.getProperty("os.name"), System.getProperty("user.home"));
  }

  public static Path find(Map<String, String> environment, String system, String userHome) {
    return folder(environment, "MOTE_HOME")
        .orElseGet(() -> userData(environment, system, userHome).resolve("mote"));
  }

  private static Path userData(Map<String, String> environment, String system, String userHome) {
    Path home = folder(environment, "HOME").orElse(Path.of(userHome));
    if (system.startsWith("Mac")) {
      return home.resolve("Library/Application Support");
    }
    if (system.startsWith("Windows")) {
      return folder(environment, "LOCALAPPDATA").orElse(home.resolve("AppData/Local"));
    }
    return folder(environment, "XDG_DATA_HOME")
        .filter(Path::isAbsolute)
        .orElse(home.resolve(".local/share"));
  }

  private static Optional<Path> folder(Map<String, String> environment, String variable) {
    return Optional.ofNullable(environment.get(variable))
        .filter(text -> !text.isEmpty())
        .map(Path::of);
  }
}
