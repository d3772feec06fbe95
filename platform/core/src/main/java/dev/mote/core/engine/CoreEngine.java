package dev.mote.core.engine;

import dev.mote.api.Checkpoint;
import dev.mote.api.Engine;
import dev.mote.api.EngineSnapshot;
import dev.mote.api.Frame;
import dev.mote.api.MoteException;
import dev.mote.api.Parameters;
import dev.mote.api.Records;
import dev.mote.api.Team;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.plugin.Extensions;
import dev.mote.core.domain.Decomposition;
import dev.mote.core.model.EngineContext;
import dev.mote.core.parallel.Workers;
import dev.mote.core.state.RandomStream;
import dev.mote.core.state.SavedOptions;
import dev.mote.core.world.CoreWorld;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The engine: one world at a time, and what outlives it. */
public final class CoreEngine implements Engine {
  private final AtomicBoolean interrupted = new AtomicBoolean();
  final ParameterTable parameters = new ParameterTable();
  final RandomStream random = new RandomStream();
  final RecordedSeries records =
      new RecordedSeries(() -> world().map(World::stepNumber).orElse(0L));
  private final Extensions extensions = new ExtensionTable(this::reapply);
  private final Cargoes cargoes = new Cargoes();
  private final Settings settings;
  private final EngineContext context;
  private @Nullable CoreWorld world;

  /** The same, wrapped only once, since a stage that reads the world asks in every step. */
  private Optional<World> optionalWorld = Optional.empty();

  public CoreEngine(Settings settings, Decomposition decomposition) {
    this.settings = settings;
    context =
        new EngineContext(
            settings,
            new Workers(settings.threads()),
            decomposition,
            extensions,
            interrupted,
            new AtomicBoolean(),
            random,
            List.of(random, records, parameters, cargoes));
    random.restart(settings.seed().orElse(1), "before any world");
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public void forbidInterpreter() {
    context.strict().set(true);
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
    if (world != null) {
      world.state().guard.requireIdle("a new world cannot be started");
    }
    long seed = settings.seed().orElse(options.seed());
    CoreWorld started = new CoreWorld(context, options.withSeed(seed));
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
    world.state().guard.requireIdle("a checkpoint cannot be taken");
    return world.state().stores.save();
  }

  @Override
  public World restore(Checkpoint checkpoint) {
    CoreWorld restored =
        world == null ? new CoreWorld(context, SavedOptions.read(checkpoint)) : world;
    restored.state().guard.requireIdle("a checkpoint cannot be loaded");
    restored.state().directory.endSetUp();
    List<String> warnings = restored.state().stores.restore(checkpoint);
    // A world that was made for the purpose has no differences to warn of.
    if (world != null) {
      warnings.forEach(world::warn);
    }
    world = restored;
    return restored;
  }

  @Override
  public Optional<EngineSnapshot> snapshot(long mostBytes) {
    return CoreSnapshot.of(this, mostBytes);
  }

  @Nullable CoreWorld present() {
    return world;
  }

  void goBackTo(@Nullable CoreWorld earlier) {
    if (world != null) {
      world.state().guard.requireIdle("a snapshot cannot be restored");
    }
    if (!Objects.equals(world, earlier)) {
      drop();
      world = earlier;
    }
  }

  @Override
  public void carry(String name, Checkpoint.Cargo cargo) {
    cargoes.put(name, cargo);
  }

  private void drop() {
    if (world != null) {
      world.drop();
      world = null;
    }
  }

  @Override
  public Optional<World> world() {
    if (!Objects.equals(optionalWorld.orElse(null), world)) {
      optionalWorld = Optional.ofNullable(world);
    }
    return optionalWorld;
  }

  private void reapply(String plugin) {
    if (world != null) {
      world.reapply(plugin);
    }
  }

  @Override
  public Team team() {
    return new CoreTeam(context.decomposition().communicator(), () -> world);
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
    context.workers().close();
  }
}
