package dev.mote.core.state;

import dev.mote.api.Box;
import dev.mote.api.Checkpoint;
import dev.mote.api.MoteException;
import dev.mote.api.WorldOptions;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * A world's options, the names of its types, and its metadata. Options that change during a step
 * wait for its end.
 */
public final class WorldSettings implements Store {
  private static final String DEFORMED = "world.deformed";

  private final Consumer<String> requireIntegrator;
  private WorldOptions options;
  private WorldOptions planned;
  private List<String> species = List.of();
  private List<String> savedSpecies = species;
  private WorldOptions savedOptions;
  private Map<String, String> metadata = Map.of();
  private Map<String, String> savedMetadata = metadata;
  private long boxes;
  private long savedBoxes;

  /** Whether the run has changed the box, so that a script's first box is no reason to warn. */
  private boolean deformed;

  private boolean savedDeformed;

  /** Takes what refuses an unknown integrator's name. */
  public WorldSettings(WorldOptions options, Consumer<String> requireIntegrator) {
    requireIntegrator.accept(options.integrator());
    requireWrappedWhereLeaning(options.box());
    this.requireIntegrator = requireIntegrator;
    savedOptions = options;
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
    requireWrappedWhereLeaning(changed.box());
    planned = changed;
  }

  private static void requireWrappedWhereLeaning(Box box) {
    for (int axis = 0; axis < box.dimensions(); axis++) {
      if (box.leans(axis) && !box.wraps(axis)) {
        throw new MoteException(
            "a tilt of "
                + (axis == 1 ? "yz" : box.xy() != 0 ? "xy" : "xz")
                + " needs the edges along "
                + "xyz".charAt(axis)
                + " to be 'wrap', not '"
                + box.edge(axis).word()
                + "'; use an obstacle for a slanted wall");
      }
    }
  }

  /** Puts a box in force at once. Another that is planned for the end of the step stays so. */
  public void deform(Box box) {
    requireWrappedWhereLeaning(box);
    WorldOptions changed = options.withBox(box);
    planned = planned.box().equals(options.box()) ? planned.withBox(box) : planned;
    options = changed;
    deformed = true;
    boxes++;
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

  public Map<String, String> metadata() {
    return metadata;
  }

  public void setMetadata(Map<String, String> texts) {
    metadata = texts;
  }

  @Override
  public long edits() {
    return boxes;
  }

  @Override
  public void begin() {
    savedSpecies = species;
    savedOptions = options;
    savedBoxes = boxes;
    savedDeformed = deformed;
    savedMetadata = metadata;
  }

  @Override
  public void rollBack() {
    species = savedSpecies;
    options = savedOptions;
    metadata = savedMetadata;
    planned = options;
    boxes = savedBoxes;
    deformed = savedDeformed;
  }

  /** An upright box is left out, so that the hashes of the first release still hold. */
  @Override
  public long hash(long start) {
    Box box = options.box();
    return box.isTilted()
        ? Stores.mix(Stores.mix(Stores.mix(start, box.xy()), box.xz()), box.yz())
        : start;
  }

  @Override
  public void save(Checkpoint checkpoint) {
    SavedOptions.save(options, checkpoint);
    checkpoint.putTexts("species", species);
    if (deformed) {
      checkpoint.putWholes(DEFORMED, 1);
    }
    if (!metadata.isEmpty()) {
      checkpoint.putTexts("metadata", List.copyOf(metadata.keySet()));
      checkpoint.putTexts("metadata.values", List.copyOf(metadata.values()));
    }
  }

  @Override
  public Runnable restoring(Checkpoint checkpoint, Differences differences) {
    boolean wasDeformed = checkpoint.has(DEFORMED);
    WorldOptions restored =
        SavedOptions.over(
            options, SavedOptions.read(checkpoint), wasDeformed || deformed, differences);
    requireWrappedWhereLeaning(restored.box());
    requireIntegrator.accept(restored.integrator());
    List<String> names = checkpoint.texts("species");
    Map<String, String> texts = new LinkedHashMap<>();
    if (checkpoint.has("metadata")) {
      List<String> keys = checkpoint.texts("metadata");
      Iterator<String> values = checkpoint.texts("metadata.values", keys.size()).iterator();
      keys.forEach(key -> texts.put(key, values.next()));
    }
    return () -> {
      metadata = Collections.unmodifiableMap(texts);
      options = restored;
      planned = restored;
      species = names;
      deformed = wasDeformed;
    };
  }
}
