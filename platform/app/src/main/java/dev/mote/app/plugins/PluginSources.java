package dev.mote.app.plugins;

import dev.mote.api.MoteException;
import dev.mote.app.process.Installation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Where plugins come from. Neither folder need exist.
 *
 * @param bundled the folder of those that come with mote
 * @param installed the folder of the user's own
 * @param forThisRun the jars named on the command line
 */
public record PluginSources(Path bundled, Path installed, List<Path> forThisRun) {
  public PluginSources {
    forThisRun = List.copyOf(forThisRun);
    for (Path jar : forThisRun) {
      if (!Files.exists(jar)) {
        throw new MoteException("cannot read " + jar + ": there is no such file");
      }
    }
  }

  /** The usual places, for a user whose data is in {@code home}. */
  public static PluginSources of(Path home, List<Path> forThisRun) {
    Path bundled =
        Optional.ofNullable(System.getProperty("mote.bundled"))
            .map(Path::of)
            .orElseGet(() -> Installation.jarOf(PluginSources.class).resolveSibling("plugins"));
    return new PluginSources(bundled, home.resolve("plugins"), forThisRun);
  }

  /** For a session that must not depend on what the user has installed. */
  public static PluginSources bundledOnly() {
    return of(Installation.jarOf(PluginSources.class).resolveSibling("no-home"), List.of());
  }
}
