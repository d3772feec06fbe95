package dev.mote.core.solids;

import dev.mote.api.Box;
import dev.mote.api.Checkpoint;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Obstacle;
import dev.mote.api.Require;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Particles;
import dev.mote.core.state.Differences;
import dev.mote.core.state.Store;
import dev.mote.core.state.WorldSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A world's obstacles, and their part in the stage {@code move}. */
public final class Solids implements Store {
  private static final List<String> START = List.of("#startX", "#startY", "#startZ");

  private static final String ENTRY = "obstacles";
  private static final ThreadLocal<SolidProbe> PROBES = ThreadLocal.withInitial(SolidProbe::new);

  private final Particles particles;
  private final Communicator communicator;
  private final WorldSettings settings;
  private final Workers workers;
  private final Paths paths = new Paths();
  private final CollisionSweep[] sweeps;
  private final Workers.Task noteStarts = paths::noteStarts;
  private final Workers.Task sweep = this::sweep;
  private List<Solid> all = List.of();
  private List<Solid> saved = all;
  private final Loads[] collisions;
  private final LoadTotals totals;
  private final LoadTotals.Receiver receiver = this::take;
  private long handEdits;
  private long savedEdits;

  /** Made by the first query after a change, on whichever thread that comes. */
  private volatile @Nullable SolidTree tree;

  private @Nullable SolidTree savedTree;

  public Solids(
      Particles particles, WorldSettings settings, Communicator communicator, Workers workers) {
    this.particles = particles;
    this.settings = settings;
    this.communicator = communicator;
    this.workers = workers;
    sweeps = new CollisionSweep[workers.threads()];
    Arrays.setAll(sweeps, _ -> new CollisionSweep(paths));
    collisions = Arrays.stream(sweeps).map(one -> one.loads).toArray(Loads[]::new);
    totals = new LoadTotals(communicator);
  }

  public void put(Box box, String name, Obstacle.Shape shape, double bounce, double friction) {
    if (name.isBlank()) {
      throw new MoteException("an obstacle needs a name");
    }
    Solid solid =
        new Solid(
            name,
            new ConvexShape(shape, box),
            Require.notNegative("bounce", bounce),
            Require.notNegative("friction", friction));
    List<Solid> changed = new ArrayList<>(all);
    find(name)
        .ifPresentOrElse(old -> changed.set(changed.indexOf(old), solid), () -> changed.add(solid));
    use(List.copyOf(changed));
  }

  private void use(List<Solid> solids) {
    all = solids;
    handEdits++;
    tree = null;
  }

  /** An obstacle that a ray meets, and how far along the ray. */
  public record RayHit(Solid solid, double distance) {}

  /** The obstacles as they are now. It stays the same object until they or the box change. */
  public SolidTree tree() {
    SolidTree known = tree;
    return known != null && known.box.equals(settings.options().box()) ? known : rebuiltTree();
  }

  private synchronized SolidTree rebuiltTree() {
    SolidTree known = tree;
    if (known == null || !known.box.equals(settings.options().box())) {
      known = new SolidTree(settings.options().box(), all);
      tree = known;
    }
    return known;
  }

  /** Whether no obstacle lies between a point and another, at most half a wrapped box away. */
  public boolean visible(double[] from, double[] offset) {
    return PROBES.get().isClear(tree(), from, offset, 0);
  }

  public Optional<RayHit> raycast(double[] from, double[] direction, double length) {
    return PROBES.get().cast(tree(), from, direction, length);
  }

  public void remove(Solid solid) {
    use(all.stream().filter(other -> !other.equals(solid)).toList());
  }

  public Optional<Solid> find(String name) {
    return all.stream().filter(solid -> solid.name.equals(name)).findFirst();
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  public List<String> names() {
    return all.stream().map(solid -> solid.name).toList();
  }

  @Override
  public void save(Checkpoint checkpoint) {
    checkpoint.putTexts(ENTRY, names());
    for (int i = 0; i < all.size(); i++) {
      SavedSolid.save(all.get(i), ENTRY + "." + i, checkpoint);
    }
  }

  @Override
  public Runnable restoring(Checkpoint checkpoint, Differences differences) {
    Box box = settings.options().box();
    List<String> names = checkpoint.texts(ENTRY);
    List<Solid> restored =
        IntStream.range(0, names.size())
            .mapToObj(i -> SavedSolid.read(names.get(i), ENTRY + "." + i, checkpoint, box))
            .toList();
    names().stream()
        .filter(name -> !names.contains(name))
        .forEach(name ->
            differences.warn(
                "the obstacle '" + name + "' is removed, as the checkpoint has none of that name"));
    return () -> use(restored);
  }

  @Override
  public void begin() {
    saved = all;
    savedTree = tree;
    savedEdits = handEdits;
    for (int i = 0; i < all.size(); i++) {
      all.get(i).save();
    }
  }

  @Override
  public void rollBack() {
    all = saved;
    tree = savedTree;
    handEdits = savedEdits;
    all.forEach(Solid::restore);
  }

  /** Notes where each particle's path begins. */
  public void beginMove(Box box) {
    if (all.isEmpty()) {
      return;
    }
    paths.box = box;
    for (int axis = 0; axis < box.dimensions(); axis++) {
      paths.position[axis] = particles.read(Field.position(axis));
      paths.image[axis] = particles.read(Field.image(axis));
      paths.start[axis] = particles.overwrite(particles.fields.put(START.get(axis), 0));
    }
    workers.rows(particles.count(), noteStarts);
  }

  /** Turns the paths that meet an obstacle, and says whether any did. */
  public boolean deflect(Box box, double dt) {
    if (all.isEmpty()) {
      return false;
    }
    for (int axis = 0; axis < box.dimensions(); axis++) {
      paths.position[axis] = particles.write(Field.position(axis));
      paths.velocity[axis] = particles.write(Field.velocity(axis));
      paths.image[axis] = particles.read(Field.image(axis));
      paths.start[axis] = particles.read(particles.fields.put(START.get(axis), 0));
    }
    paths.radius = particles.read(Field.RADIUS);
    paths.mass = particles.read(Field.MASS);
    paths.solids = all;
    paths.dt = dt;
    for (CollisionSweep one : sweeps) {
      one.clear();
    }
    workers.rows(particles.count(), sweep);
    boolean met = false;
    for (CollisionSweep one : sweeps) {
      met |= one.met;
    }
    met = communicator.any(met);
    if (met) {
      take(collisions);
    }
    return met;
  }

  private void sweep(int worker, int from, int to) {
    sweeps[worker].run(from, to);
  }

  /** Adds the threads' loads to the obstacles, and empties them. All ranks must call it. */
  public void take(Loads[] ofThreads) {
    totals.sum(ofThreads, all.size(), receiver);
  }

  private void take(int number, int part, double total) {
    Solid solid = all.get(number);
    solid.load[part] += total / settings.options().dt();
    if (part < 3) {
      solid.impulse[part] += total;
    }
  }

  /** Forgets the loads of the last step. */
  public void beginStep() {
    for (int i = 0; i < all.size(); i++) {
      Arrays.fill(all.get(i).load, 0);
    }
  }

  /** Counts the changes by hand. It goes down only in a rollback, to what it was. */
  public long handEdits() {
    return handEdits;
  }

  public void setVelocity(Solid solid, double[] velocity) {
    System.arraycopy(velocity, 0, solid.velocity, 0, velocity.length);
    handEdits++;
  }

  int indexOf(Solid solid) {
    return all.indexOf(solid);
  }

  /** Carries the obstacles along. */
  public void endMove(double dt) {
    for (int i = 0; i < all.size(); i++) {
      for (int axis = 0; axis < 3; axis++) {
        all.get(i).centre[axis] += all.get(i).velocity[axis] * dt;
        if (all.get(i).velocity[axis] != 0) {
          tree = null;
        }
      }
    }
  }
}
