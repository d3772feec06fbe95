package dev.mote.core.stages;

import dev.mote.api.Box;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Interruption;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.core.links.LinkSets;
import dev.mote.core.parallel.Crew;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Limits;
import dev.mote.core.particles.Particles;
import dev.mote.core.particles.Strays;
import dev.mote.core.solids.Solids;
import dev.mote.core.space.Domain;
import dev.mote.core.space.Edges;
import dev.mote.core.space.Neighbours;
import dev.mote.core.space.Regions;
import dev.mote.core.space.SplitBox;
import dev.mote.core.space.WholeBox;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** What stages work on: the particles, their space and the clock. */
public final class Scene {
  /** What a scene has in common with its copies. */
  private record Surroundings(
      World world,
      Engine.Settings settings,
      Workers workers,
      Crew crew,
      Regions regions,
      AtomicBoolean interrupted) {}

  private final Surroundings shared;
  public final Crew crew;
  public final World world;
  public final Engine.Settings settings;
  public final Workers workers;
  public final Particles particles;
  public final Domain domain;
  public final Strays strays;
  public final Edges edges;
  public final Neighbours neighbours;
  public final LinkSets links;
  public final Solids solids;
  public final Memories memories = new Memories();
  public final Clock clock;
  final AtomicBoolean interrupted;
  private final Set<String> warned = new HashSet<>();

  /** The options in force. */
  public WorldOptions options;

  /** The names of the types, in a list that is replaced and never changed. */
  public List<String> species = List.of();

  /** Whether something has happened since the forces were stored that could change them. */
  public boolean forcesStale = true;

  /** Whether callbacks are running that must see the world as their stage began. */
  public boolean frozen;

  /** The distances computed for each particle in the last pair pass. */
  public double checks;

  public Scene(
      World world,
      Engine.Settings settings,
      Workers workers,
      Crew crew,
      AtomicBoolean interrupted,
      WorldOptions options) {
    this(
        new Surroundings(world, settings, workers, crew, new Regions(crew), interrupted),
        options,
        new Particles(workers, crew.isSplit()),
        new LinkSets(),
        new Clock());
  }

  private Scene(
      Surroundings shared, WorldOptions options, Particles particles, LinkSets links, Clock clock) {
    this.shared = shared;
    crew = shared.crew();
    this.links = links;
    world = shared.world();
    settings = shared.settings();
    workers = shared.workers();
    interrupted = shared.interrupted();
    this.options = options;
    this.particles = particles;
    this.clock = clock;
    domain =
        crew.isSplit()
            ? new SplitBox(particles, crew, shared.regions())
            : new WholeBox(particles, workers);
    strays = new Strays(particles, workers);
    edges = new Edges(particles, strays, workers);
    solids = new Solids(particles, domain, workers);
    neighbours =
        new Neighbours(particles, edges, domain, workers, settings.mode() != Engine.Mode.SCALAR);
  }

  /** A copy to measure on, so that measuring leaves the run's order and lists alone. */
  public Scene scratch() {
    return new Scene(shared, options, particles.copy(), links, clock);
  }

  public Box box() {
    return options.box();
  }

  /** Whether writes to a field are ignored, as those along z are in 2D. */
  public boolean ignores(Field field) {
    return field.isAlongZ() && box().dimensions() == 2;
  }

  /** Sets one value, which is checked, and wrapped if it is a coordinate. */
  public void set(Field field, int row, double value) {
    if (ignores(field)) {
      return;
    }
    Limits.check(field, value);
    if (field.isPosition()) {
      edges.place(box(), field.index() - Field.X.index(), row, value);
    } else {
      particles.set(field, row, value);
    }
  }

  /** Adds a particle with the initial values, and returns its row. */
  public int append() {
    int row = particles.count();
    particles.requireRoomFor(1);
    particles.reserve(row + 1);
    particles.prepare(1, particles.takeIds(1));
    admit(1);
    return row;
  }

  /** Follows additions and removals that each rank has made by itself. */
  public void recount() {
    if (crew.isSplit()) {
      long[] total = {particles.count()};
      crew.sum(total);
      particles.setTotal(total[0]);
    }
  }

  /** A wrapped box need not contain 0, where new particles start. */
  void admit(int count) {
    particles.admit(count);
    for (int axis = 0; axis < box().dimensions(); axis++) {
      for (int row = particles.count() - count;
          row < particles.count() && box().wraps(axis);
          row++) {
        edges.place(box(), axis, row, 0);
      }
    }
    forcesStale = true;
  }

  /** Gives a new particle a value; its first position counts as not yet wrapped. */
  public void setUp(Field field, int row, double value) {
    if (field.index() == Field.ID.index() || field.isForce()) {
      return;
    }
    if (field.isPosition()) {
      particles.set(Field.image(field.index() - Field.X.index()), row, 0);
    }
    set(field, row, value);
  }

  /** A stored coordinate of these particles, as if no edge had wrapped it. */
  public double unwrapped(int axis, double coordinate, double image) {
    boolean exists = axis < box().dimensions();
    return exists ? coordinate + image * box().size(axis) : 0;
  }

  void checkInterrupt() {
    if (interrupted.get()) {
      throw new Interruption("interrupted");
    }
  }

  /** For what may be met again and again, such as the same line in a new closure. */
  void warnOnce(@Nullable String place, String warning) {
    if (warned.add(place + warning)) {
      warn(place, warning);
    }
  }

  void warn(@Nullable String place, String warning) {
    settings.warnings().accept(place == null ? warning : place + ": " + warning);
  }
}
