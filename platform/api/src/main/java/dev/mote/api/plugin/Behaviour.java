package dev.mote.api.plugin;

import dev.mote.api.World;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stages that a script applies with {@code use(name, options)}. */
public interface Behaviour extends Extension {
  /** The options that it takes. They drive validation, help and completion. */
  default List<Option<?>> options() {
    return List.of();
  }

  /**
   * Defines its stages, and any fields that they need. When its plugin is reloaded this runs again,
   * with the same options, on the running world.
   *
   * @return what the script gets: null, a number, a boolean, a string, a {@code double[]}, a {@link
   *     Callable}, or a {@code List} or string-keyed {@code Map} of these
   */
  @Nullable Object apply(World world, Options options);
}
