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
 * Keeps neighbour lists that miss no pair. They are made from the {@link Anchors} and reach a skin
 * further than the range, so they hold until a particle is half the skin from its anchor. Order,
 * ghosts and lists follow from the anchors and the {@link Tuning} alone, so after a rollback they
 * can be made again as they were.
 */
public final class Neighbours {
  /** Shorter ranges get lists of their own, in steps of this factor. */
  private static final double RUNG = 0.85;

  private static final int RUNGS = 48;
  private static final double ROUNDING = 1e-9;
  private static final int CROWDING_SAMPLES = 256;

  /** How far ahead of the fastest particle its anchor is, in skins. */
  private static final double LEAD = 0.48;

  private final Particles particles;
  private final Domain domain;
  private final Workers workers;
  private final Anchors anchors;
  private final Tuning tuning = new Tuning();
  private final Tuning savedTuning = new Tuning();
  private final Grid grid = new Grid();
  private final GridSort sort;
  private final Sites sites;
  public final Traversal traversal;
  private final ListBuilder[] builders;
  private final Lists[] rungs = new Lists[RUNGS];
  private final Workers.Task buildChunk = this::buildChunk;
  private final Sizes sizes = new Sizes(grid);

  /** The anchoring whose anchors the sizes were fitted to, or −1. */
  private long fittedTo = -1;

  private final Lists contacts = new Lists();
  private Lists building = contacts;
  private double[][] buildingFrom = {};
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
    anchors = new Anchors(particles, domain, workers);
    traversal = new Traversal(workers, vector);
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
      fittedTo = -1;
    }
    return 2 * sizes.largest;
  }

  /**
   * Like {@link #lists}, or {@link #listsOnce}, for the pairs in contact. Some radius must be above
   * 0.
   */
  public Lists contacts(WorldOptions options, boolean once) {
    Box box = options.box();
    double longest = longestContact();
    fitSizes(box);
    if (longest > halo && sizes.largest > sizes.usual) {
      halo = longest;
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
        sizes.findGiants(particles, anchors.read(box));
      }
      build(contacts, box, rungOf(2 * sizes.usual), sizes);
    }
    return contacts;
  }

  /** It goes by the anchors where there are any, so that it gives the same after a rollback. */
  private void fitSizes(Box box) {
    boolean anchored = tuning.anchored && tuning.membership == particles.membership();
    if (anchored && fittedTo == tuning.anchorings) {
      return;
    }
    fittedTo = anchored ? tuning.anchorings : -1;
    double before = sizes.usual;
    double[][] points = anchors.read(box, anchored ? anchors.fields : Anchors.POSITIONS);
    if (sizes.fitTo(points, box.dimensions(), particles, domain) && !anchored) {
      tuning.forgetLastStep();
    }
    contacts.built &= before == sizes.usual;
  }

  private void layOut(WorldOptions options, double range) {
    tuning.expect(range);
    tuning.observeMembership(particles.membership());
    if (tuning.anchored && !sorted) {
      sort(options.box(), anchors.fields);
    }
    if (tuning.anchored && domain.any(placedEdits != particles.edits().positions())) {
      tuning.observeMove(placeSites(options.box()));
    }
    if (tuning.anchored && holds(range)) {
      return;
    }
    anchor(options, false);
    if (tuning.anchorings % 16 == 1 || tuning.anchorings < 4) {
      tuning.crowding = sampleCrowding(options.box(), range);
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
   * Starts the {@link #traversal} of the last lists, and gives the form of the kernel that it
   * needs.
   */
  public Kernel traverse(Lists lists, Box box, double range, Kernel kernel) {
    Reach listed = traversal.listed;
    Reach inRange = traversal.inRange;
    boolean contact = lists.equals(contacts);
    listed.dimensions = box.dimensions();
    listed.radii = contact ? particles.read(Field.RADIUS) : null;
    listed.distance = contact ? ListBuilder.slack(sizes, lists.reach) : lists.reach;
    inRange.dimensions = listed.dimensions;
    inRange.radii = listed.radii;
    inRange.distance = contact ? ROUNDING * sizes.largest : range * (1 + ROUNDING);
    for (int axis = 0; axis < box.dimensions(); axis++) {
      listed.coordinates[axis] = particles.read(anchors.fields.get(axis));
      inRange.coordinates[axis] = sites(axis);
    }
    return traversal.begin(lists, particles.count(), kernel);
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
    sites.beginAhead(box, anchors.read(box));
    return sites;
  }

  /** Whether a field is one whose ghosts this looks after by itself. */
  public boolean isAnchor(Field field) {
    return anchors.fields.contains(field);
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
    fittedTo = -1;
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
    double reach = (rungRange(rung) + tuning.skin) * (1 + ROUNDING);
    for (int axis = 0; axis < box.dimensions(); axis++) {
      reach += box.wraps(axis) ? 4 * Math.ulp(Math.abs(box.origin(axis)) + 2 * box.size(axis)) : 0;
    }
    return reach;
  }

  private void anchor(WorldOptions options, boolean once) {
    Box box = options.box();
    tuning.anchor(box, options.cell(), particles.total(), once);
    if (!tuning.leads || !anchorAhead(box)) {
      tuning.leads = false;
      tuning.moved = 0;
      sites.release();
      anchors.drop(box);
      sort(box, Anchors.POSITIONS);
      placedEdits = particles.edits().positions();
      sites.restAt(box, anchors.read(box));
    }
  }

  /**
   * Returns whether the anchors will do. Far from the origin, rounding may put one too far ahead.
   */
  private boolean anchorAhead(Box box) {
    sites.release();
    if (!anchors.placeAhead(box, LEAD * tuning.skin)) {
      return false;
    }
    sort(box, anchors.fields);
    tuning.moved = placeSites(box);
    return 2 * tuning.moved <= tuning.skin;
  }

  private void sort(Box box, List<Field> by) {
    sites.forget();
    long radiusEdits = particles.edits().radii();
    int ghosts = domain.migrate(box, by, reach(box, 0) + halo);
    int count = particles.count();
    if (count > 0) {
      particles.returnOrder();
      grid.reset(box, tuning.width, reach(box, 0), count + ghosts);
      sort.sort(anchors.read(box, by), particles.read(Field.ID), count, count + ghosts);
      particles.reorder(sort.order());
      domain.renumber(sort.newRows());
    }
    sizes.reordered(particles, radiusEdits);
    contacts.built = false;
    if (by.equals(Anchors.POSITIONS)) {
      anchors.placeAtPositions(box);
    }
    anchors.refreshGhosts(box);
    for (Lists lists : rungs) {
      if (!lists.built) {
        lists.release();
      }
      lists.built = false;
    }
    sorted = true;
  }

  private double placeSites(Box box) {
    placedEdits = particles.edits().positions();
    return sites.update(box, anchors.read(box));
  }

  private Lists listsOf(Box box, int rung) {
    if (!rungs[rung].built) {
      build(rungs[rung], box, rung, null);
    }
    return rungs[rung];
  }

  private void build(Lists lists, Box box, int rung, @Nullable Sizes contactSizes) {
    buildingFrom = anchors.read(box);
    building = lists;
    buildingReach = reach(box, rung);
    lists.reach = buildingReach;
    buildingSizes = contactSizes;
    lists.resize(particles.count());
    workers.run(particles.count(), Workers.CHUNK, workers.pays(particles.count()), buildChunk);
    lists.finish(particles.count());
  }

  private void buildChunk(int worker, int from, int to) {
    builders[worker].build(
        building.chunkOf(from), buildingFrom, buildingReach, buildingSizes, from, to);
  }

  /** Counts the neighbours of a sample, chosen by id, and scales the mean to the layout's range. */
  private double sampleCrowding(Box box, double range) {
    Lists lists = listsOf(box, rungOf(range));
    double[][] at = anchors.read(box);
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
          double difference = at[axis][other] - at[axis][row];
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
