package dev.mote.core;

import dev.mote.api.Checkpoint;
import dev.mote.api.MoteException;
import dev.mote.api.WorldOptions;
import dev.mote.core.integrators.Integrators;
import dev.mote.core.links.SavedLinks;
import dev.mote.core.parallel.ContextLoader;
import dev.mote.core.particles.SavedParticles;
import dev.mote.core.stages.Scene;
import dev.mote.core.stages.Stepper;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Takes and restores an engine's checkpoints. Each part first checks its entries and gives what
 * puts them in force, so a refusal by any part changes nothing.
 */
final class Checkpoints {
  private final CoreEngine engine;
  private final Map<String, Checkpoint.Cargo> cargoes = new LinkedHashMap<>();

  Checkpoints(CoreEngine engine) {
    this.engine = engine;
  }

  void carry(String name, Checkpoint.Cargo cargo) {
    cargoes.put("cargo." + name, cargo);
  }

  Checkpoint take(CoreWorld world) {
    requireIdle(world, "taken");
    Scene scene = world.scene();
    Checkpoint checkpoint = new Checkpoint();
    SavedOptions.save(scene.options, checkpoint);
    scene.clock.save(checkpoint);
    checkpoint.putWholes("random.draws", engine.random.draws);
    checkpoint.putTexts("species", scene.species);
    engine.parameters.save(checkpoint);
    engine.records.save(checkpoint);
    world.stepper().save(checkpoint);
    scene.memories.save(checkpoint);
    scene.neighbours.save(checkpoint);
    scene.solids.save(checkpoint);
    SavedLinks.save(scene.links, scene.particles, checkpoint);
    cargoes.forEach((name, cargo) ->
        checkpoint.putTexts(
            name,
            List.of(
                ContextLoader.call(
                    cargo.getClass().getClassLoader(), () -> cargo.pack(checkpoint)))));
    SavedParticles.save(scene.particles, world::peek, checkpoint);
    return checkpoint;
  }

  /** A world that was made for the purpose has no differences to warn of. */
  void restore(CoreWorld world, Checkpoint checkpoint, boolean made) {
    requireIdle(world, "loaded");
    world.population().settle();
    Scene scene = world.scene();
    Stepper stepper = world.stepper();
    List<String> warnings = new ArrayList<>();
    Consumer<String> differs = made ? _ -> {} : warnings::add;
    WorldOptions saved = SavedOptions.read(checkpoint);
    WorldOptions options = made ? saved : SavedOptions.over(scene.options, saved, differs);
    Integrators.named(options.integrator(), engine.extensions());
    long draws = checkpoint.wholes("random.draws", 1)[0];
    List<String> species = checkpoint.texts("species");
    new Fields(scene).checkSaved(SavedParticles.names(checkpoint), differs);

    List<Runnable> changes = new ArrayList<>();
    changes.add(SavedParticles.restoring(scene.particles, scene.crew, checkpoint));
    changes.add(SavedLinks.restoring(scene.links, checkpoint));
    changes.add(scene.solids.restoring(checkpoint, options.box(), differs));
    changes.add(scene.neighbours.restoring(checkpoint));
    changes.add(scene.memories.restoring(checkpoint));
    changes.add(scene.clock.restoring(checkpoint));
    changes.add(engine.records.restoring(checkpoint));
    changes.add(engine.parameters.restoring(checkpoint, differs));
    boolean overridden = engine.parameters.overrides(checkpoint);
    changes.add(stepper.restoring(checkpoint, options, overridden, differs));
    cargoes.forEach((name, cargo) -> {
      if (checkpoint.has(name)) {
        String text = checkpoint.texts(name, 1).getFirst();
        ContextLoader.run(
            cargo.getClass().getClassLoader(),
            () -> changes.add(ContextLoader.bind(cargo.unpack(text, checkpoint))));
      }
    });

    changes.forEach(Runnable::run);
    scene.species = species;
    engine.random.restart(options.seed(), "");
    engine.random.draws = draws;
    warnings.forEach(world::warn);
  }

  private static void requireIdle(CoreWorld world, String done) {
    if (world.busy()) {
      throw new MoteException("a checkpoint cannot be " + done + " from inside a stage");
    }
  }
}
