package dev.mote.core;

import dev.mote.api.Checkpoint;
import dev.mote.api.Engine;
import dev.mote.api.Frame;
import dev.mote.api.Interruption;
import dev.mote.api.MoteException;
import dev.mote.api.Parameters;
import dev.mote.api.Records;
import dev.mote.api.Team;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.plugin.Extensions;
import dev.mote.core.parallel.Crew;
import dev.mote.core.parallel.Workers;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The engine: one world at a time, and what outlives it. */
final class CoreEngine implements Engine {
  final Workers workers;
  final Crew crew;
  final AtomicBoolean interrupted = new AtomicBoolean();
  final ParameterTable parameters = new ParameterTable();
  final RandomStream random = new RandomStream();
  final Series records = new Series(() -> world().map(World::stepNumber).orElse(0L));
  private final Extensions extensions = new ExtensionTable(this::reapply);
  private final Checkpoints checkpoints = new Checkpoints(this);
  private final Settings settings;
  private @Nullable CoreWorld world;
  private long drawsBeforeStep;

  CoreEngine(Settings settings, Crew crew) {
    this.crew = crew;
    this.settings = settings;
    workers = new Workers(settings.threads());
    random.restart(settings.seed().orElse(1), "before any world");
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public World newWorld(WorldOptions options) {
    return start(options, _ -> {});
  }

  @Override
  public World newWorld(WorldOptions options, Frame particles) {
    return start(options, started -> started.add(particles));
  }

  private World start(WorldOptions options, Consumer<World> fill) {
    if (world != null && world.busy()) {
      throw new MoteException("a new world cannot be started from inside a stage");
    }
    long seed = settings.seed().orElse(options.seed());
    CoreWorld started = new CoreWorld(this, options.withSeed(seed));
    fill.accept(started);
    drop();
    world = started;
    random.restart(seed, "");
    return started;
  }

  @Override
  public Checkpoint checkpoint() {
    if (world == null) {
      throw new MoteException("there is no world");
    }
    world.reconcile();
    return checkpoints.take(world);
  }

  @Override
  public World restore(Checkpoint checkpoint) {
    CoreWorld restored = world == null ? new CoreWorld(this, SavedOptions.read(checkpoint)) : world;
    checkpoints.restore(restored, checkpoint, world == null);
    world = restored;
    return restored;
  }

  @Override
  public void carry(String name, Checkpoint.Cargo cargo) {
    checkpoints.carry(name, cargo);
  }

  /** Notes what a step may change outside its world. */
  void beginStep() {
    drawsBeforeStep = random.draws;
    parameters.begin();
    records.begin();
  }

  /**
   * An interrupted step will be taken again, so it must leave no trace. A step that fails keeps its
   * parameters and records, which may help to find the cause.
   */
  void rollBack(Throwable failure) {
    random.draws = drawsBeforeStep;
    if (failure instanceof Interruption || interrupted.get()) {
      parameters.rollBack();
      records.rollBack();
    }
  }

  private void drop() {
    if (world != null) {
      world.drop();
      world = null;
    }
  }

  @Override
  public Optional<World> world() {
    return Optional.ofNullable(world);
  }

  private void reapply(String plugin) {
    if (world != null) {
      world.reapply(plugin);
    }
  }

  @Override
  public Team team() {
    return new Teamwork(crew, () -> world);
  }

  @Override
  public Extensions extensions() {
    return extensions;
  }

  @Override
  public Parameters parameters() {
    return parameters;
  }

  @Override
  public Records records() {
    return records;
  }

  @Override
  public double random() {
    return random.uniform();
  }

  @Override
  public double gaussian() {
    return random.gaussian();
  }

  @Override
  public void interrupt() {
    interrupted.set(true);
  }

  @Override
  public void clearInterrupt() {
    interrupted.set(false);
  }

  @Override
  public void close() {
    drop();
    workers.close();
  }
}
