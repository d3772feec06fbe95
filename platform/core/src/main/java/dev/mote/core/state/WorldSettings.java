package dev.mote.core.state;

import dev.mote.api.Checkpoint;
import dev.mote.api.MoteException;
import dev.mote.api.WorldOptions;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * A world's options, and the names of its types. Options that change during a step wait for its
 * end.
 */
public final class WorldSettings implements Store {
  private final Consumer<String> requireIntegrator;
  private WorldOptions options;
  private WorldOptions planned;
  private List<String> species = List.of();
  private List<String> savedSpecies = species;
  private long boxes;

  /** Takes what refuses an unknown integrator's name. */
  public WorldSettings(WorldOptions options, Consumer<String> requireIntegrator) {
    requireIntegrator.accept(options.integrator());
    this.requireIntegrator = requireIntegrator;
    this.options = options;
    planned = options;
  }

  /** The options in force. */
  public WorldOptions options() {
    return options;
  }

  /** Changes the options that {@link #adopt} will put in force. */
  public void plan(UnaryOperator<WorldOptions> change) {
    WorldOptions changed = change.apply(planned);
    options.box().requireOnePerAxis("size", changed.box().dimensions());
    if (changed.seed() != options.seed()) {
      throw new MoteException("the seed is fixed when the world starts");
    }
    if (!changed.integrator().equals(planned.integrator())) {
      requireIntegrator.accept(changed.integrator());
    }
    planned = changed;
  }

  public void adopt() {
    boxes += options.box().equals(planned.box()) ? 0 : 1;
    options = planned;
  }

  public List<String> species() {
    return species;
  }

  public void setSpecies(List<String> names) {
    species = names;
  }

  @Override
  public long edits() {
    return boxes;
  }

  @Override
  public void begin() {
    savedSpecies = species;
  }

  @Override
  public void rollBack() {
    species = savedSpecies;
    planned = options;
  }

  @Override
  public void save(Checkpoint checkpoint) {
    SavedOptions.save(options, checkpoint);
    checkpoint.putTexts("species", species);
  }

  @Override
  public Runnable restoring(Checkpoint checkpoint, Differences differences) {
    WorldOptions restored = SavedOptions.over(options, SavedOptions.read(checkpoint), differences);
    requireIntegrator.accept(restored.integrator());
    List<String> names = checkpoint.texts("species");
    return () -> {
      options = restored;
      planned = restored;
      species = names;
    };
  }
}
