package dev.mote.core.engine;

import dev.mote.api.Checkpoint;
import dev.mote.core.parallel.ContextLoader;
import dev.mote.core.state.Differences;
import dev.mote.core.state.Store;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an engine's host keeps in its checkpoints, such as a script's {@code state}. The host undoes
 * its own changes.
 */
final class Cargoes implements Store {
  private final Map<String, Checkpoint.Cargo> cargoes = new LinkedHashMap<>();

  void put(String name, Checkpoint.Cargo cargo) {
    cargoes.put("cargo." + name, cargo);
  }

  @Override
  public void begin() {}

  @Override
  public void rollBack() {}

  @Override
  public void save(Checkpoint checkpoint) {
    cargoes.forEach((name, cargo) ->
        checkpoint.putTexts(
            name,
            List.of(
                ContextLoader.call(
                    cargo.getClass().getClassLoader(), () -> cargo.pack(checkpoint)))));
  }

  @Override
  public Runnable restoring(Checkpoint checkpoint, Differences differences) {
    List<Runnable> changes = new ArrayList<>();
    cargoes.forEach((name, cargo) -> {
      if (checkpoint.has(name)) {
        String text = checkpoint.texts(name, 1).getFirst();
        ContextLoader.run(
            cargo.getClass().getClassLoader(),
            () -> changes.add(ContextLoader.bind(cargo.unpack(text, checkpoint))));
      }
    });
    return () -> changes.forEach(Runnable::run);
  }
}
