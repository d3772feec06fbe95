package dev.mote.core.world;

import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Extensions;
import dev.mote.api.plugin.Options;
import dev.mote.core.stages.Owner;
import dev.mote.core.stages.StageList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The behaviours that a world uses, kept so that a reloaded plugin can apply them again. */
final class AppliedBehaviours {
  private record Use(Owner owner, Map<String, ?> options, BehaviourResult result) {}

  private final World world;
  private final StageList stages;
  private final Extensions extensions;
  private final List<Use> uses = new ArrayList<>();

  AppliedBehaviours(World world, StageList stages, Extensions extensions) {
    this.world = world;
    this.stages = stages;
    this.extensions = extensions;
  }

  @Nullable Object use(String name, Map<String, ?> options) {
    Behaviour behaviour = extensions.named(Behaviour.class, name);
    Owner owner = new Owner(extensions.pluginOf(behaviour).orElseThrow(), name);
    Use use = new Use(owner, new LinkedHashMap<>(options), new BehaviourResult(owner));
    stages.atomically(() -> use.result().set(apply(use, behaviour)));

    List<Use> before = List.copyOf(uses);
    world.onFailure(() -> {
      uses.clear();
      uses.addAll(before);
    });
    uses.add(use);
    // One with no stage and no function has nothing left to reload.
    uses.removeIf(other -> !stages.owns(other.owner()) && other.result().isData());
    return use.result().copy();
  }

  /** Gives what puts the uses and all stages back as they are now. */
  Runnable save() {
    List<Use> saved = List.copyOf(uses);
    Runnable restoreStages = stages.snapshot();
    return () -> {
      restoreStages.run();
      uses.clear();
      uses.addAll(saved);
    };
  }

  private @Nullable Object apply(Use use, Behaviour behaviour) {
    return use.owner()
        .guard(
            behaviour,
            () ->
                stages.defining(
                    use.owner(),
                    () -> behaviour.apply(world, new Options(behaviour, use.options()))));
  }

  /**
   * Applies a plugin's behaviours anew, and drops those that it no longer has; all, or else none.
   */
  void reapply(String plugin) {
    List<Use> affected = uses.stream().filter(use -> use.owner().plugin().equals(plugin)).toList();
    Map<Use, @Nullable Object> results = new HashMap<>();
    stages.atomically(() -> {
      for (Use use : affected) {
        Optional<Behaviour> successor = successor(use);
        // Applying it again would bring back stages that the user has removed or replaced.
        boolean wanted =
            successor.isPresent() && (stages.owns(use.owner()) || !use.owner().hasDefined());
        stages.swap(
            use.owner(),
            () ->
                successor
                    .filter(_ -> wanted)
                    .ifPresent(next -> results.put(use, apply(use, next))));
      }
    });
    for (Use use : affected) {
      if (results.containsKey(use)) {
        use.result().set(results.get(use));
      } else {
        use.result().withdraw();
        uses.remove(use);
      }
    }
  }

  private Optional<Behaviour> successor(Use use) {
    return extensions.list(Behaviour.class).stream()
        .filter(behaviour -> behaviour.name().equals(use.owner().behaviour()))
        .filter(
            behaviour -> extensions.pluginOf(behaviour).equals(Optional.of(use.owner().plugin())))
        .findFirst();
  }
}
