package dev.mote.core.space;

import dev.mote.api.Box;
import dev.mote.api.Checkpoint;
import dev.mote.api.Field;
import dev.mote.api.WorldOptions;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Particles;
import dev.mote.kernel.Kernel;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps neighbour lists that miss no pair. Each particle has an anchor, its position when the lists
 * were made, and the lists reach a skin further than the range; they hold until a particle has gone
 * half the skin. Order, ghosts and lists follow from the anchors and the {@link Tuning} alone, so
 * after a rollback they can be made again as they were.
 */
public final class Neighbours {
  /** Shorter ranges get lists of their own, in steps of this factor. */
  private static final double RUNG = 0.85;

  private static final int RUNGS = 48;
  private static final int CROWDING_SAMPLES = 256;
  private static final List<Field> POSITIONS = List.of(Field.X, Field.Y, Field.Z);

  private final Particles particles;
  private final Domain domain;
  private final Workers workers;
  private final List<Field> anchorFields;
  private final double[][] anchors = {{}, {}, {}};
  private final Tuning tuning = new Tuning();
  private final Tuning savedTuning = new Tuning();
  private final Grid grid = new Grid();
  private final GridSort sort;
  private final Sites sites;
  private final LaneLists laneLists;
  private final ListBuilder[] builders;
  private final Lists[] rungs = new Lists[RUNGS];
  private final Workers.Task buildChunk = this::buildChunk;
  private final Sizes sizes = new Sizes();
  private final Lists contacts = new Lists();
  private Lists building = contacts;
  private @Nullable Sizes buildingSizes;

  /** The longest contact that the ghosts cover. It changes which ghosts there are, and no order. */
  private double halo;

  private boolean sorted;
  private long placedEdits = -1;

  private double buildingReach;

  public Neighbours(
      Particles particles, Edges edges, Domain domain, Workers workers, boolean vector) {
    this.particles = particles;
    this.domain = domain;
    this.workers = workers;
    anchorFields =
        List.of(
            particles.addField("#anchorX", 0),
            particles.addField("#anchorY", 0),
            particles.addField("#anchorZ", 0));
    laneLists = new LaneLists(workers, vector);
    sort = new GridSort(grid, workers);
    sites = new Sites(particles, edges, domain, workers);
    builders = new ListBuilder[workers.threads()];
    Arrays.setAll(builders, worker -> new ListBuilder(grid, vector));
    Arrays.setAll(rungs, rung -> new Lists());
  }

  /** Says that this step will ask for a range, so that one layout serves all its stages. */
  public void expect(double range) {
    tuning.expect(range);
  }

  /** Lists for the present positions, of which there must be some. It may reorder the particles. */
  public Lists lists(WorldOptions options, double range) {
    layOut(options, range);
    return listsOf(options.box(), rungOf(range));
  }

  /** The longest distance at which two particles touch. */
  public double longestContact() {
    if (sizes.update(particles, domain)) {
      contacts.built = false;
    }
    return 2 * sizes.largest;
  }

  /**
   * Like {@link #lists}, or {@link #listsOnce}, for the pairs in contact. Some radius must be above
   * 0.
   */
  public Lists contacts(WorldOptions options, boolean once) {
    Box box = options.box();
    if (longestContact() > halo && sizes.largest > sizes.usual) {
      halo = longestContact();
      sorted = false;
    }
    if (once) {
      layOutOnce(options, 2 * sizes.usual);
    } else {
      layOut(options, 2 * sizes.usual);
    }
    if (!contacts.built) {
      domain.refreshGhosts(Field.RADIUS);
      if (particles.count() > 0) {
        sizes.findGiants(particles, grid);
      }
      build(contacts, box, rungOf(2 * sizes.usual), sizes);
    }
    return contacts;
  }

  private void layOut(WorldOptions options, double range) {
    tuning.expect(range);
    tuning.observeMembership(particles.membership());
    if (tuning.anchored && !sorted) {
      sort(options.box(), anchorFields);
    }
    if (tuning.anchored && domain.any(placedEdits != particles.edits().positions())) {
      tuning.observeMove(placeSites(options.box()));
    }
    if (tuning.anchored && holds(range)) {
      return;
    }
    anchor(options, false);
    if (tuning.anchorings % 16 == 1 || tuning.anchorings < 4) {
      tuning.crowding = sampleCrowding(listsOf(options.box(), rungOf(range)), range);
    }
  }

  /** Lists with no skin, for particles that will not move. It reorders them. */
  public Lists listsOnce(WorldOptions options, double range) {
    layOutOnce(options, range);
    return listsOf(options.box(), rungOf(range));
  }

  private void layOutOnce(WorldOptions options, double range) {
    if (!tuning.anchored || !sorted || range > tuning.range) {
      tuning.expect(range);
      anchor(options, true);
    }
  }

  /**
   * Gives each particle a list of its own, if that makes a kernel's passes over the last lists
   * cheaper, and returns whether it does.
   */
  public boolean splitIfWorthIt(Lists lists, Box box, Kernel kernel) {
    lists.use();
    if (particles.count() == 0) {
      return false;
    }
    if (lists.gainsByLanes(kernel) && lists.startSplit()) {
      int count = particles.count();
      if (lists.equals(contacts)) {
        double slack = ListBuilder.slack(sizes, lists.reach);
        laneLists.split(
            lists, count, readAnchors(box), box.dimensions(), slack, particles.read(Field.RADIUS));
      } else {
        laneLists.split(lists, count, readAnchors(box), box.dimensions(), lists.reach);
      }
      lists.finishSplit(count);
    }
    return lists.gainsByLanes(kernel);
  }

  /** The coordinates that go with the last lists, for particles and ghosts. */
  public double[] sites(int axis) {
    return sites.along(axis);
  }

  /** The sites, to place during the edges' survey; null if the lists will be made anew anyway. */
  public @Nullable Sites sitesAhead(Box box) {
    sites.forget();
    if (!tuning.anchored
        || !sorted
        || tuning.membership != particles.membership()
        || tuning.wanted() == 0) {
      return null;
    }
    sites.beginAhead(box, readAnchors(box));
    return sites;
  }

  /** Whether a field is one whose ghosts this looks after by itself. */
  public boolean isAnchor(Field field) {
    return anchorFields.contains(field);
  }

  /** Drops the layout, for a new box or cell size. */
  public void forget() {
    tuning.anchored = false;
  }

  public void begin() {
    savedTuning.copyFrom(tuning);
  }

  public void commit() {
    tuning.endStep();
  }

  public void rollBack() {
    adopt(savedTuning);
  }

  public void save(Checkpoint checkpoint) {
    tuning.save(checkpoint, particles.membership());
  }

  /** Run what it gives after the particles are restored. */
  public Runnable restoring(Checkpoint checkpoint) {
    Tuning saved = Tuning.read(checkpoint);
    return () -> {
      saved.membership = saved.membership > 0 ? particles.membership() : saved.membership;
      adopt(saved);
    };
  }

  private void adopt(Tuning other) {
    tuning.copyFrom(other);
    sorted = false;
    contacts.release();
    for (Lists lists : rungs) {
      lists.release();
    }
  }

  private boolean holds(double range) {
    boolean missesNone = range + 2 * tuning.moved <= rungRange(rungOf(range)) + tuning.skin;
    return missesNone && tuning.wanted() > tuning.range / 2;
  }

  private int rungOf(double range) {
    int rung = 0;
    for (double next = tuning.range * RUNG; next >= range && rung < RUNGS - 1; next *= RUNG) {
      rung++;
    }
    return rung;
  }

  private double rungRange(int rung) {
    double range = tuning.range;
    for (int i = 0; i < rung; i++) {
      range *= RUNG;
    }
    return range;
  }

  /** The range and skin, with a margin for the rounding of distances and of images. */
  private double reach(Box box, int rung) {
    double reach = (rungRange(rung) + tuning.skin) * (1 + 1e-9);
    for (int axis = 0; axis < box.dimensions(); axis++) {
      reach += box.wraps(axis) ? 4 * Math.ulp(Math.abs(box.origin(axis)) + 2 * box.size(axis)) : 0;
    }
    return reach;
  }

  private void anchor(WorldOptions options, boolean once) {
    Box box = options.box();
    tuning.anchor(box, options.cell(), particles.total(), once);
    sites.release();
    // The positions stand in for the anchors until they are in order, which spares moving both.
    for (int axis = 0; axis < box.dimensions(); axis++) {
      particles.fill(anchorFields.get(axis), 0);
      if (particles.isConstant(POSITIONS.get(axis))) {
        particles.write(POSITIONS.get(axis));
      }
    }
    sort(box, POSITIONS);
    placedEdits = particles.edits().positions();
    sites.restAt(box, readAnchors(box));
  }

  private void sort(Box box, List<Field> by) {
    sites.forget();
    long radiusEdits = particles.edits().radii();
    int ghosts = domain.migrate(box, by, reach(box, 0) + halo);
    int count = particles.count();
    if (count > 0) {
      grid.reset(box, tuning.width, reach(box, 0), count + ghosts);
      sort.sort(read(box, by), particles.read(Field.ID), count, count + ghosts);
      particles.reorder(sort.order());
      domain.renumber(sort.newRows());
    }
    sizes.reordered(particles, radiusEdits);
    contacts.built = false;
    if (by.equals(POSITIONS)) {
      anchorAtPositions(box);
    }
    readAnchors(box);
    for (int axis = 0; axis < box.dimensions(); axis++) {
      anchors[axis] = particles.withFreeRows(anchorFields.get(axis));
      domain.refreshGhosts(axis, anchors[axis]);
    }
    for (Lists lists : rungs) {
      if (!lists.built) {
        lists.release();
      }
      lists.built = false;
    }
    sorted = true;
  }

  private void anchorAtPositions(Box box) {
    for (int axis = 0; axis < box.dimensions(); axis++) {
      particles.copy(POSITIONS.get(axis), anchorFields.get(axis));
    }
  }

  private double[][] readAnchors(Box box) {
    return read(box, anchorFields);
  }

  private double[][] read(Box box, List<Field> fields) {
    for (int axis = 0; axis < box.dimensions(); axis++) {
      anchors[axis] = particles.read(fields.get(axis));
    }
    return anchors;
  }

  private double placeSites(Box box) {
    placedEdits = particles.edits().positions();
    return sites.update(box, readAnchors(box));
  }

  private Lists listsOf(Box box, int rung) {
    if (!rungs[rung].built) {
      build(rungs[rung], box, rung, null);
    }
    return rungs[rung];
  }

  private void build(Lists lists, Box box, int rung, @Nullable Sizes contactSizes) {
    readAnchors(box);
    building = lists;
    buildingReach = reach(box, rung);
    lists.reach = buildingReach;
    buildingSizes = contactSizes;
    lists.resize(particles.count());
    workers.run(particles.count(), Workers.CHUNK, workers.pays(particles.count()), buildChunk);
    lists.finish(particles.count());
  }

  private void buildChunk(int worker, int from, int to) {
    builders[worker].build(building.chunkOf(from), anchors, buildingReach, buildingSizes, from, to);
  }

  /** Counts the neighbours of a sample, chosen by id, and scales the mean to the layout's range. */
  private double sampleCrowding(Lists lists, double range) {
    long share = Long.MAX_VALUE / Math.max(1, particles.total() / CROWDING_SAMPLES);
    double radius = range + tuning.skin;
    long[] samplesAndNeighbours = new long[2];
    for (int row = 0; row < particles.count(); row++) {
      if ((particles.id(row) * 0x9e3779b97f4a7c15L) >>> 1 > share) {
        continue;
      }
      samplesAndNeighbours[0]++;
      for (int i = lists.start(row); i < lists.end(row); i++) {
        int other = lists.chunkOf(row).rows[i];
        double squared = 0;
        for (int axis = 0; axis < grid.dimensions; axis++) {
          double difference = anchors[axis][other] - anchors[axis][row];
          squared += difference * difference;
        }
        samplesAndNeighbours[1] += squared < radius * radius ? 1 : 0;
      }
    }
    domain.reduceSum(samplesAndNeighbours);
    // Each counted itself, which makes up a little for those that repulsion keeps away.
    double mean = (double) samplesAndNeighbours[1] / (double) Math.max(1, samplesAndNeighbours[0]);
    return Math.max(0, mean - 0.9) * StrictMath.pow(tuning.range / radius, grid.dimensions);
  }
}
