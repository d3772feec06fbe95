package dev.mote.api.plugin;

import java.util.List;
import java.util.Optional;

/**
 * An engine's extensions, each under the id of the plugin that brought it. Change them between
 * steps.
 */
public interface Extensions {
  /**
   * Adds a plugin's extensions, in place of any that it had. Its behaviours that are in use are
   * applied again: their stages are swapped in their places, and the particles stay. If a name is
   * taken, or a behaviour throws, the earlier extensions and stages stay.
   */
  void install(String plugin, List<? extends Extension> extensions);

  /** Drops a plugin's extensions and stages, and every reference to its code. */
  void remove(String plugin);

  /** All extensions of a kind, such as {@code Behaviour.class}, in order of name. */
  <T extends Extension> List<T> list(Class<T> kind);

  /** The one of this kind and name. An unknown name is refused, with the near ones. */
  <T extends Extension> T named(Class<T> kind, String name);

  /** The id of the plugin that brought an extension. */
  Optional<String> pluginOf(Extension extension);
}
