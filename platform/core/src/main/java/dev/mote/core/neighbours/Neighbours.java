package dev.mote.core.neighbours;

import dev.mote.api.Box;
import dev.mote.api.Checkpoint;
import dev.mote.api.Field;
import dev.mote.core.domain.Domain;
import dev.mote.core.geometry.Edges;
import dev.mote.core.neighbours.grid.ContactSizes;
import dev.mote.core.neighbours.grid.ListBuilder;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Particles;
import dev.mote.core.state.Differences;
import dev.mote.core.state.Store;
import dev.mote.core.state.WorldSettings;
import dev.mote.kernel.Kernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives neighbour lists that miss no pair, for a range or for contacts. Asking may reorder the
 * particles, of which there must be some.
 */
public final class Neighbours implements Store {
  private static final int CROWDING_SAMPLES = 256;
  private static final double NEAR_SPACINGS = 3;

  public final Traversal traversal;

  /** The distances computed for each particle in the last pair pass. */
  public double checks;

  private final Particles particles;
  private final WorldSettings settings;
  private final Domain domain;
  private final Communicator communicator;
  private final long[] samplesAndNeighbours = new long[2];
  private final Workers workers;
  private final RowLayout layout;
  private final Tuning tuning;
  private final Tuning savedTuning = new Tuning();
  private final ContactSizes sizes;
  private final NeighbourLists contacts;

  /** Those of each rung, and then the contacts. */
  private final List<NeighbourLists> lists = new ArrayList<>();

  private boolean atRest;
  private long sorts;
  private double savedChecks;

  /** The anchoring whose anchors the sizes were fitted to, or −1. */
  private long fittedTo = -1;

  public Neighbours(
      Particles particles,
      WorldSettings settings,
      Edges edges,
      Domain domain,
      Communicator communicator,
      Workers workers,
      boolean vector) {
    this.particles = particles;
    this.settings = settings;
    this.domain = domain;
    this.communicator = communicator;
    this.workers = workers;
    layout = new RowLayout(particles, edges, domain, communicator, workers);
    tuning = layout.tuning;
    traversal = new Traversal(workers);
    sizes = new ContactSizes(layout.grid);
    ListBuilder[] builders = new ListBuilder[workers.threads()];
    Arrays.setAll(builders, _ -> new ListBuilder(layout.grid, vector));
    for (int rung = 0; rung < RowLayout.RUNGS; rung++) {
      lists.add(new NeighbourLists(builders, null));
    }
    contacts = new NeighbourLists(builders, sizes);
    lists.add(contacts);
  }

  /** Says that the particles will not move again, so that their lists need no skin. */
  public void setAtRest() {
    atRest = true;
  }

  /** Says that this step will ask for a range, so that one layout serves all its stages. */
  public void expect(double range) {
    tuning.expect(range);
  }

  /** Says whether this step's stages must find the ends of links again after each sort. */
  public void expectLinks(boolean any) {
    tuning.findsLinks = any;
  }

  public NeighbourLists within(double range) {
    layOut(range, range);
    return built(lists.get(layout.rungOf(range)), range);
  }

  /**
   * The same for some types. Such a stage may look far for a few particles, so the layout stays fit
   * for near neighbours, and only the ghosts reach further.
   */
  public NeighbourLists within(double range, TypedLists typed) {
    double near = nearRange(range);
    layout.widenHalo(range > near ? range : 0);
    layOut(near, range);
    double reach = (range - near) * (1 + RowLayout.ROUNDING) + layout.reach(layout.rungOf(near));
    if (communicator.any(typed.edits != particles.edits.types())
        || typed.sorts != layout.sorts
        || typed.lists.reach < reach) {
      domain.refreshGhosts(Field.TYPE);
      typed.types = particles.read(Field.TYPE);
      double[][] anchors = layout.anchors.read(box());
      if (particles.count() > 0) {
        typed.grid.keepOf(layout.grid, anchors[0], typed.types, typed.others);
      }
      typed.lists.build(anchors, reach, particles.count(), workers);
      typed.sorts = layout.sorts;
      typed.edits = particles.edits.types();
    }
    return typed.lists;
  }

  /**
   * The part of a range that the layout is made for, in a stage over some types: a few mean
   * spacings.
   */
  public double nearRange(double range) {
    // The anchors' box stays as it is while the lists last, and so does the range.
    Box box = tuning.anchored ? tuning.box : box();
    double spacing =
        StrictMath.pow(
            box.volume() / (double) Math.max(1, particles.rows.total()), 1.0 / box().dimensions());
    return spacing > 0 ? Math.min(range, NEAR_SPACINGS * spacing) : range;
  }

  /** The longest distance at which two particles touch. */
  public double longestContact() {
    if (sizes.update(particles, communicator)) {
      contacts.built = false;
      fittedTo = -1;
    }
    return 2 * sizes.largest;
  }

  /** Call {@link #longestContact} first, which must be above 0. */
  public NeighbourLists contacts() {
    fitSizes();
    if (sizes.largest > sizes.usual) {
      layout.widenHalo(2 * sizes.largest);
    }
    double range = 2 * sizes.usual;
    boolean samples = layOutToSample(range, 2 * sizes.largest);
    if (!contacts.built) {
      domain.refreshGhosts(Field.RADIUS);
      if (particles.count() > 0) {
        sizes.findGiants(particles, layout.anchors.read(box()));
      }
    }
    if (samples) {
      // Without giants they list all pairs in range, which spares making other lists and dropping
      // them.
      tuning.crowding =
          sampleCrowding(
              sizes.largest > sizes.usual ? lists.get(layout.rungOf(range)) : contacts, range);
    }
    return built(contacts, range);
  }

  /** It goes by the anchors where there are any, so that it gives the same after a rollback. */
  private void fitSizes() {
    boolean anchored = layout.isAnchored();
    if (anchored && fittedTo == tuning.anchorings) {
      return;
    }
    fittedTo = anchored ? tuning.anchorings : -1;
    double before = sizes.usual;
    double[][] points =
        layout.anchors.read(box(), anchored ? layout.anchors.fields : Edges.POSITIONS);
    if (sizes.fitTo(points, box().dimensions(), particles, communicator) && !anchored) {
      tuning.forgetLastStep();
    }
    contacts.built &= before == sizes.usual;
  }

  /** Takes the range to lay out for, and the longest distance of a pair that must be listed. */
  private void layOut(double range, double longest) {
    if (layOutToSample(range, longest)) {
      tuning.crowding = sampleCrowding(lists.get(layout.rungOf(range)), range);
    }
  }

  /** The same, but it leaves the crowding to the caller, and says whether that is due. */
  private boolean layOutToSample(double range, double longest) {
    if (atRest) {
      layout.updateAtRest(settings.options(), range);
    }
    boolean anew = !atRest && layout.update(settings.options(), range, longest);
    for (int i = 0; sorts != layout.sorts && i < lists.size(); i++) {
      if (!lists.get(i).built) {
        lists.get(i).release();
      }
      lists.get(i).built = false;
    }
    sorts = layout.sorts;
    return anew && (tuning.anchorings % 16 == 1 || tuning.anchorings < 4);
  }

  private NeighbourLists built(NeighbourLists wanted, double range) {
    if (!wanted.built) {
      wanted.build(
          layout.anchors.read(box()),
          layout.reach(layout.rungOf(range)),
          particles.count(),
          workers);
    }
    return wanted;
  }

  /**
   * Starts the {@link #traversal} of some lists, and gives the form of the kernel that it needs.
   */
  public Kernel traverse(NeighbourLists traversed, double range, Kernel kernel) {
    setReaches(traversed, range);
    return traversal.begin(traversed, particles.count(), kernel);
  }

  /** Gives each particle its own part of some lists. */
  public void split(NeighbourLists shared, double range, EntryLists own) {
    setReaches(shared, range);
    shared.split(traversal.listed, workers);
    own.copyLanes(shared, particles.count(), workers);
  }

  private void setReaches(NeighbourLists traversed, double range) {
    Reach listed = traversal.listed;
    Reach inRange = traversal.inRange;
    boolean contact = traversed.sizes != null;
    listed.dimensions = box().dimensions();
    listed.radii = contact ? particles.read(Field.RADIUS) : null;
    listed.distance = contact ? ListBuilder.slack(sizes, traversed.reach) : traversed.reach;
    inRange.dimensions = listed.dimensions;
    inRange.radii = listed.radii;
    inRange.distance =
        contact ? RowLayout.ROUNDING * sizes.largest : range * (1 + RowLayout.ROUNDING);
    for (int axis = 0; axis < listed.dimensions; axis++) {
      listed.coordinates[axis] = particles.read(layout.anchors.fields.get(axis));
      // This is only for estimates, so the few that have crossed an edge need not be at their
      // images.
      inRange.coordinates[axis] = particles.read(Field.position(axis));
    }
  }

  /** The coordinates that go with the last lists, for particles and ghosts. */
  public double[] images(int axis) {
    return layout.images.along(axis);
  }

  /**
   * Spares {@link #images} a copy. Nothing may use the positions until {@link #giveBackPositions}.
   */
  public void borrowPositions() {
    layout.images.borrow();
  }

  public void giveBackPositions() {
    layout.images.giveBack();
  }

  /** Whether a field is one whose ghosts this looks after by itself. */
  public boolean isAnchor(Field field) {
    return layout.anchors.fields.contains(field);
  }

  /** Drops the layout, for a new box or cell size. */
  public void forget() {
    tuning.anchored = false;
  }

  private Box box() {
    return settings.options().box();
  }

  /** Counts the neighbours of a sample, chosen by id, and scales the mean to the layout's range. */
  private double sampleCrowding(NeighbourLists from, double range) {
    NeighbourLists sampled = built(from, range);
    double[][] at = layout.anchors.read(box());
    long share = Long.MAX_VALUE / Math.max(1, particles.rows.total() / CROWDING_SAMPLES);
    double radius = range + tuning.skin;
    int dimensions = box().dimensions();
    double[] ids = particles.read(Field.ID);
    int count = particles.count();
    Arrays.fill(samplesAndNeighbours, 0);
    for (int row = nextSample(ids, share, 0, count);
        row < count;
        row = nextSample(ids, share, row + 1, count)) {
      samplesAndNeighbours[0]++;
      samplesAndNeighbours[1] += sampled.countWithin(row, at, dimensions, radius);
    }
    communicator.sum(samplesAndNeighbours);
    // Each counts itself, which makes up a little for those that repulsion keeps away.
    long counted = samplesAndNeighbours[1] + (radius * radius > 0 ? samplesAndNeighbours[0] : 0);
    double mean = (double) counted / (double) Math.max(1, samplesAndNeighbours[0]);
    return Math.max(0, mean - 0.9) * StrictMath.pow(tuning.range / radius, dimensions);
  }

  private static int nextSample(double[] ids, long share, int from, int to) {
    int row = from;
    while (row < to && (((long) ids[row]) * 0x9e3779b97f4a7c15L) >>> 1 > share) {
      row++;
    }
    return row;
  }

  @Override
  public void begin() {
    savedTuning.copyFrom(tuning);
    savedChecks = checks;
  }

  @Override
  public void commit() {
    tuning.endStep();
  }

  @Override
  public void rollBack() {
    adopt(savedTuning, savedChecks);
  }

  @Override
  public void save(Checkpoint checkpoint) {
    tuning.save(checkpoint, particles.edits.membership(), box());
    checkpoint.putNumbers("checks", checks);
  }

  @Override
  public Runnable restoring(Checkpoint checkpoint, Differences differences) {
    Tuning saved = Tuning.read(checkpoint);
    double restoredChecks = checkpoint.numbers("checks", 1)[0];
    return () -> {
      saved.membership = saved.membership > 0 ? particles.edits.membership() : saved.membership;
      adopt(saved, restoredChecks);
    };
  }

  private void adopt(Tuning other, double otherChecks) {
    layout.adopt(other);
    checks = otherChecks;
    fittedTo = -1;
    for (int i = 0; i < lists.size(); i++) {
      lists.get(i).release();
    }
  }
}
