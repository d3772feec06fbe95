package dev.mote.app.plugins;

import dev.mote.api.MoteException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plugins of one engine. Use it on the engine's thread, between steps. */
public final class Plugins {
  /**
   * One jar that was found.
   *
   * @param origin "bundled", "installed" or "for this run"
   * @param provides its extensions, such as "behaviour wind"
   * @param problem why it is not working, if it is not
   */
  public record Info(
      String id,
      String version,
      String origin,
      String description,
      List<String> provides,
      @Nullable String problem) {}

  public List<Info> list() {
    return List.of();
  }

  public Info install(Path jar) {
    throw new MoteException("cannot install " + jar);
  }

  public Info reload(String id) {
    throw new MoteException("unknown plugin '" + id + "'");
  }

  public void remove(String id) {
    throw new MoteException("unknown plugin '" + id + "'");
  }
}
