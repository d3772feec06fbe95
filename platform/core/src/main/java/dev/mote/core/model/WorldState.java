package dev.mote.core.model;

import dev.mote.api.Box;
import dev.mote.api.Engine;
import dev.mote.api.Interruption;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.core.domain.Directory;
import dev.mote.core.domain.Domain;
import dev.mote.core.geometry.Edges;
import dev.mote.core.grids.GridStore;
import dev.mote.core.memory.PairMemories;
import dev.mote.core.neighbours.Neighbours;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.ParticleStore;
import dev.mote.core.particles.Particles;
import dev.mote.core.query.SpatialIndex;
import dev.mote.core.solids.Solids;
import dev.mote.core.state.Clock;
import dev.mote.core.state.Guard;
import dev.mote.core.state.Memories;
import dev.mote.core.state.StepTasks;
import dev.mote.core.state.Stores;
import dev.mote.core.state.Warnings;
import dev.mote.core.state.WorldSettings;
import dev.mote.core.topology.LinkSets;
import org.jspecify.annotations.Nullable;

/** The parts of one world that stages work on. */
public final class WorldState {
  public final EngineContext engine;
  public final World world;
  public final Communicator communicator;
  public final Workers workers;
  public final Guard guard;
  public final Warnings warnings;
  public final Stores stores = new Stores();
  public final WorldSettings settings;
  public final Particles particles;
  public final ParticleSetter setter;
  public final Directory directory;
  public final Domain domain;
  public final Edges edges;
  public final BoxChanges boxChanges;
  public final Clock clock;
  public final LinkSets links;
  public final Solids solids;
  public final GridStore grids;
  public final PairMemories pairMemories;

  /**
   * Whether the force stages have had their run for this step, in which they change grids and pair
   * memory.
   */
  public boolean repeatsForces;

  /** Where the force stages that are running add their energy and virial, if anyone has asked. */
  public @Nullable ForceTally tally;

  public final Memories memories;
  public final StepTasks tasks;
  public final Neighbours neighbours;
  public final SpatialIndex index;
  public final boolean isSnapshot;

  /** Set on a thread while it calls back for particles. */
  public final ThreadLocal<@Nullable Reporter> reporter;

  public WorldState(EngineContext engine, World world, WorldSettings settings) {
    this(engine, world, settings, null);
  }

  /**
   * A snapshot has its own particles and neighbour lists, and shares the rest with its original.
   */
  private WorldState(
      EngineContext engine, World world, WorldSettings settings, @Nullable WorldState original) {
    this.engine = engine;
    this.world = world;
    communicator = engine.decomposition().communicator();
    workers = engine.workers();
    guard = original != null ? original.guard : new Guard();
    warnings = original != null ? original.warnings : new Warnings(engine.settings().warnings());
    particles = new Particles(workers);
    directory = engine.decomposition().directory(particles);
    domain = engine.decomposition().domain(particles, stores, workers);
    isSnapshot = original != null;
    reporter = original != null ? original.reporter : new ThreadLocal<>();
    index = new SpatialIndex(particles);
    edges = new Edges(particles, workers);
    setter = new ParticleSetter(particles, edges, settings);

    boxChanges = new BoxChanges(this);
    this.settings = stores.register(settings);
    ParticleStore particleStore =
        stores.register(new ParticleStore(particles, communicator, directory::column));
    clock = original != null ? original.clock : stores.register(new Clock());
    links = original != null ? original.links : stores.register(new LinkSets(particles, directory));
    solids =
        original != null
            ? original.solids
            : stores.register(new Solids(particles, settings, communicator, workers));
    grids =
        original != null
            ? original.grids
            : stores.register(new GridStore(settings, solids, warnings, this::checkInterrupt));
    memories = original != null ? original.memories : stores.register(new Memories());
    pairMemories = stores.register(new PairMemories(particles, communicator, workers));
    engine.stores().forEach(stores::register);
    // These two come last, and so are rolled back first: lists give up memory, and undos still see
    // the step's particles.
    tasks = stores.register(new StepTasks(guard));
    neighbours =
        stores.register(
            new Neighbours(
                particles,
                settings,
                edges,
                domain,
                communicator,
                workers,
                engine.settings().mode() != Engine.Mode.SCALAR));
    if (original != null) {
      particleStore.copyFrom(original.particles);
      original.pairMemories.shareWith(pairMemories);
      neighbours.setAtRest();
    }
  }

  /** Whether a pass is the one of its stage that counts in this step, and no repetition. */
  public boolean advances() {
    return !repeatsForces && !isSnapshot;
  }

  /** A copy to measure on, so that measuring leaves the run's order and lists alone. */
  public WorldState snapshot() {
    return new WorldState(engine, world, settings, this);
  }

  public WorldOptions options() {
    return settings.options();
  }

  public Box box() {
    return settings.options().box();
  }

  /** Puts the planned options in force. */
  public void adoptOptions() {
    WorldOptions old = options();
    settings.adopt();
    if (!old.box().equals(box())) {
      edges.refit(box());
    }
    if (!old.box().equals(box()) || !old.cell().equals(options().cell())) {
      neighbours.forget();
    }
  }

  public void checkInterrupt() {
    if (engine.interrupted().get()) {
      throw new Interruption("interrupted");
    }
  }
}
