package dev.mote.core.neighbours;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.api.WorldOptions;
import dev.mote.core.domain.Domain;
import dev.mote.core.geometry.Edges;
import dev.mote.core.geometry.ImagePositions;
import dev.mote.core.neighbours.grid.GridSort;
import dev.mote.core.neighbours.grid.PencilGrid;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Particles;
import java.util.List;

/**
 * Keeps the rows sorted by their {@link Anchors}, with ghosts around them. Lists reach a skin
 * further than the range, so a layout holds until a particle is half the skin from its anchor. It
 * follows from the anchors and the {@link Tuning} alone, so after a rollback it can be made again
 * as it was.
 */
final class RowLayout {
  /** Shorter ranges get lists of their own, in steps of this factor. */
  private static final double RUNG = 0.85;

  static final int RUNGS = 48;
  static final double ROUNDING = 1e-9;

  /** How far ahead of the fastest particle its anchor is, in skins. */
  private static final double LEAD = 0.48;

  final Tuning tuning = new Tuning();
  final PencilGrid grid = new PencilGrid();
  final Anchors anchors;
  final ImagePositions images;

  /** Counts the sorts, each of which ends all lists. */
  long sorts;

  private final Particles particles;
  private final Domain domain;
  private final Communicator communicator;
  private final GridSort sort;

  /** The longest contact that the ghosts cover. It changes which ghosts there are, and no order. */
  private double halo;

  private boolean sorted;
  private long placedEdits = -1;

  RowLayout(
      Particles particles, Edges edges, Domain domain, Communicator communicator, Workers workers) {
    this.particles = particles;
    this.domain = domain;
    this.communicator = communicator;
    anchors = new Anchors(particles, edges, domain, communicator, workers);
    images = new ImagePositions(particles, workers);
    sort = new GridSort(grid, workers);
  }

  /** Makes the layout fit the present positions, and says whether that took new anchors. */
  boolean update(WorldOptions options, double range) {
    tuning.expect(range);
    tuning.observeMembership(particles.edits.membership());
    if (tuning.anchored && !sorted) {
      sort(options.box(), anchors.fields);
    }
    if (tuning.anchored && communicator.any(placedEdits != particles.edits.positions())) {
      tuning.observeMove(placeImages(options.box()));
    }
    if (tuning.anchored && holds(range)) {
      return false;
    }
    anchor(options, false);
    return true;
  }

  /** The same with no skin, for particles that will not move. */
  void updateAtRest(WorldOptions options, double range) {
    if (!tuning.anchored || !sorted || range > tuning.range) {
      tuning.expect(range);
      anchor(options, true);
    }
  }

  void widenHalo(double length) {
    if (length > halo) {
      halo = length;
      sorted = false;
    }
  }

  /** Whether every particle has an anchor. */
  boolean isAnchored() {
    return tuning.anchored && tuning.membership == particles.edits.membership();
  }

  void adopt(Tuning other) {
    tuning.copyFrom(other);
    sorted = false;
  }

  private boolean holds(double range) {
    boolean missesNone = range + 2 * tuning.moved <= rungRange(rungOf(range)) + tuning.skin;
    return missesNone && tuning.wanted() > tuning.range / 2;
  }

  int rungOf(double range) {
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
  double reach(Box box, int rung) {
    double reach = (rungRange(rung) + tuning.skin) * (1 + ROUNDING);
    for (int axis = 0; axis < box.dimensions(); axis++) {
      reach += box.wraps(axis) ? 4 * Math.ulp(Math.abs(box.origin(axis)) + 2 * box.size(axis)) : 0;
    }
    return reach;
  }

  private void anchor(WorldOptions options, boolean atRest) {
    Box box = options.box();
    tuning.anchor(box, options.cell(), particles.rows.total(), atRest);
    if (!tuning.leads || !anchorAhead(box)) {
      tuning.leads = false;
      tuning.moved = 0;
      images.release();
      anchors.drop(box);
      sort(box, Anchors.POSITIONS);
      placedEdits = particles.edits.positions();
      images.restAt(box, anchors.read(box));
      refreshGhosts(box, false);
    }
  }

  /**
   * Returns whether the anchors will do. Far from the origin, rounding may put one too far ahead.
   */
  private boolean anchorAhead(Box box) {
    images.release();
    if (!anchors.placeAhead(box, LEAD * tuning.skin)) {
      return false;
    }
    sort(box, anchors.fields);
    tuning.moved = placeImages(box);
    return 2 * tuning.moved <= tuning.skin;
  }

  private void sort(Box box, List<Field> by) {

    int ghosts = domain.migrate(box, by, reach(box, 0) + halo);
    int count = particles.count();
    if (count > 0) {
      particles.rows.returnOrder();
      grid.reset(box, tuning.width, reach(box, 0), count + ghosts);
      sort.sort(anchors.read(box, by), particles.read(Field.ID), count, count + ghosts);
      particles.rows.reorder(sort.order());
      domain.renumber(sort.newRows());
    }
    if (by.equals(Anchors.POSITIONS)) {
      anchors.placeAtPositions(box);
    }
    anchors.refreshGhosts(box);
    sorts++;
    sorted = true;
  }

  /** Returns the furthest that a particle is from its anchor. */
  private double placeImages(Box box) {
    placedEdits = particles.edits.positions();
    double squared = images.update(box, anchors.read(box));
    refreshGhosts(box, true);
    return Math.sqrt(communicator.max(squared));
  }

  /**
   * Until a particle moves, the images along a wrapped axis are the anchors, which the ghosts have.
   */
  private void refreshGhosts(Box box, boolean moved) {
    for (int axis = 0; axis < box.dimensions(); axis++) {
      if (!box.wraps(axis)) {
        domain.refreshGhosts(Field.position(axis));
      } else if (moved) {
        domain.refreshGhosts(axis, images.along(axis));
      }
    }
  }
}
