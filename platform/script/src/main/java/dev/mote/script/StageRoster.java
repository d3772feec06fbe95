package dev.mote.script;

import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How each of a world's stages was defined, and by which file, so that edits can be undone. */
final class StageRoster {
  /** The spec says nothing of order. */
  record Definition(StageSpec spec, Rule rule, @Nullable Path file) {}

  private final Map<String, Definition> definitions = new HashMap<>();

  void note(Definition definition) {
    definitions.put(definition.spec().name(), definition);
  }

  static List<String> names(World world) {
    return world.stages().stream().map(Stage::name).toList();
  }

  /** The stages that a file was the last to define, in order. */
  List<String> of(World world, Path file) {
    return names(world).stream()
        .filter(name -> definitions.containsKey(name) && file.equals(definitions.get(name).file()))
        .toList();
  }

  /** Moves a stage, if need be, to follow those that its file has defined so far. */
  StageSpec inFileOrder(World world, Path file, Set<String> earlier, StageSpec spec) {
    List<String> order = names(world);
    List<String> placed = order.stream().filter(earlier::contains).toList();
    int at = order.indexOf(spec.name());
    if (earlier.contains(spec.name())) {
      return spec;
    }
    if (!placed.isEmpty()) {
      return at > order.indexOf(placed.getLast()) ? spec : spec.withAfter(placed.getLast());
    }
    List<String> old = of(world, file);
    return at >= 0 || old.isEmpty() ? spec : spec.withBefore(old.getFirst());
  }

  /** Gives what puts the stages back as they are now. */
  Runnable save(World world) {
    Map<String, Definition> saved = Map.copyOf(definitions);
    Map<String, Boolean> enabled = new LinkedHashMap<>();
    world.stages().forEach(stage -> enabled.put(stage.name(), stage.enabled()));
    return () -> {
      world.stages().stream()
          .filter(stage -> !enabled.containsKey(stage.name()))
          .forEach(Stage::remove);
      String previous = null;
      for (Map.Entry<String, Boolean> stage : enabled.entrySet()) {
        Definition old = saved.get(stage.getKey());
        if (old != null) {
          world
              .define(following(world, previous, old.spec()), old.rule())
              .setEnabled(stage.getValue());
          note(old);
        }
        previous = stage.getKey();
      }
    };
  }

  private static StageSpec following(World world, @Nullable String previous, StageSpec spec) {
    if (previous != null) {
      return spec.withAfter(previous);
    }
    List<String> order = names(world);
    return order.isEmpty() || order.getFirst().equals(spec.name())
        ? spec
        : spec.withBefore(order.getFirst());
  }
}
