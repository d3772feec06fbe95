package dev.mote.core.neighbours;

import dev.mote.api.Box;
import dev.mote.api.Checkpoint;
import dev.mote.api.Edge;
import dev.mote.core.state.SavedOptions;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * When the particles are anchored anew, and with what skin and pencil width. These decide the order
 * of sums, so they come from counts and displacements alone: never the clock or the lane width.
 */
final class Tuning {
  private static final String COUNTS = "layout.counts";
  private static final String LENGTHS = "layout.lengths";
  private static final String LEAD = "layout.lead";
  private static final String BOX = "layout.box";

  /** The particles in a block, as far as tuning goes. */
  private static final double BLOCK = 8;

  /**
   * The cost of anchoring a particle, in distance checks: a fixed part, and one for each listed.
   */
  private static final double SORT_COST = 30;

  private static final double LIST_COST = 2;

  /** What links add to the fixed part. */
  private static final double LINK_COST = 120;

  private static final double FIRST_SKIN = 0.2;
  private static final double THINNEST_SKIN = 0.01;

  /** Anchors ahead cost more to place, so they must lengthen the lists' life by this much. */
  private static final double LEAST_GAIN = 1.2;

  private static final double USUAL_GAIN = 1.6;

  private static final int LEAST_CALM_TO_LEAD = 4;

  /** One layout in this many tries the kind of anchor that did worse. */
  private static final int TRIAL_PERIOD = 16;

  /** Whether the anchor columns, with the numbers below, describe a layout. */
  boolean anchored;

  /** Whether the anchors were put ahead of their particles, which helps unless those soon turn. */
  boolean leads;

  /** The box that the anchors are in. The world's may have been deformed since. */
  Box box = Box.of(1, 1);

  long membership = -1;
  double range;
  double skin;
  double width;

  /**
   * The furthest that any particle is from its anchor, plus what a deformation takes of the skin.
   */
  double moved;

  /** Particles in a ball of one range's radius, where the particles are; negative until known. */
  double crowding = -1;

  long anchorings;

  /** Each step sets it anew from its stages, so it is neither saved nor rolled back. */
  boolean findsLinks;

  /**
   * The moves since the anchoring, and the furthest a particle goes in one; negative until known.
   */
  private long moves;

  private double stride = -1;

  /** The stride that would end the lists as soon as they end with anchors ahead; 0 until known. */
  private double leadingStride;

  /** The moves since a particle was added or removed, and between the last two such times. */
  private long calm;

  private long lastCalm = Long.MAX_VALUE;
  private double rangeThisStep;
  private double rangeLastStep;

  void copyFrom(Tuning other) {
    anchored = other.anchored;
    box = other.box;
    membership = other.membership;
    range = other.range;
    skin = other.skin;
    width = other.width;
    moved = other.moved;
    crowding = other.crowding;
    anchorings = other.anchorings;
    moves = other.moves;
    stride = other.stride;
    leads = other.leads;
    leadingStride = other.leadingStride;
    calm = other.calm;
    lastCalm = other.lastCalm;
    rangeThisStep = other.rangeThisStep;
    rangeLastStep = other.rangeLastStep;
  }

  /** Counts of membership mean nothing elsewhere, so only whether it has seen the last is kept. */
  void save(Checkpoint checkpoint, long membershipNow, Box boxNow) {
    long seen = membership < 0 ? -1 : membership == membershipNow ? 1 : 0;
    checkpoint.putWholes(COUNTS, anchored ? 1 : 0, seen, anchorings, moves, calm, lastCalm);
    checkpoint.putNumbers(LENGTHS, range, skin, width, moved, crowding, stride, rangeLastStep);
    checkpoint.putNumbers(LEAD, leads ? 1 : 0, leadingStride);
    if (anchored && !box.equals(boxNow)) {
      int dimensions = box.dimensions();
      checkpoint.putNumbers(BOX, IntStream.range(0, dimensions).mapToDouble(box::size).toArray());
      checkpoint.putNumbers(
          BOX + ".origin", IntStream.range(0, dimensions).mapToDouble(box::origin).toArray());
      checkpoint.putNumbers(BOX + ".tilt", box.tilt());
    }
  }

  /** Its membership is as {@link #save} left it: −1, 0 or 1. */
  static Tuning read(Checkpoint checkpoint) {
    long[] counts = checkpoint.wholes(COUNTS, 6);
    double[] lengths = checkpoint.numbers(LENGTHS, 7);
    Tuning tuning = new Tuning();
    tuning.anchored = counts[0] != 0;
    tuning.membership = counts[1];
    tuning.anchorings = counts[2];
    tuning.moves = counts[3];
    tuning.calm = counts[4];
    tuning.lastCalm = counts[5];
    tuning.range = lengths[0];
    tuning.skin = lengths[1];
    tuning.width = lengths[2];
    tuning.moved = lengths[3];
    tuning.crowding = lengths[4];
    tuning.stride = lengths[5];
    tuning.rangeLastStep = lengths[6];
    double[] lead = checkpoint.has(LEAD) ? checkpoint.numbers(LEAD, 2) : new double[2];
    tuning.box = SavedOptions.read(checkpoint).box();
    if (checkpoint.has(BOX)) {
      tuning.box =
          Box.of(checkpoint.numbers(BOX, tuning.box.dimensions()))
              .withOrigin(checkpoint.numbers(BOX + ".origin"))
              .withTilt(checkpoint.numbers(BOX + ".tilt"))
              .withEdges(
                  IntStream.range(0, tuning.box.dimensions())
                      .mapToObj(tuning.box::edge)
                      .toArray(Edge[]::new));
    }
    tuning.leads = lead[0] != 0;
    tuning.leadingStride = lead[1];
    if (tuning.anchored && !(tuning.range > 0 && tuning.skin >= 0 && tuning.width > 0)) {
      throw Checkpoint.damaged(LENGTHS, "is out of range");
    }
    return tuning;
  }

  void expect(double range) {
    rangeThisStep = Math.max(rangeThisStep, range);
  }

  /** The longest range in use. */
  double wanted() {
    return Math.max(rangeThisStep, rangeLastStep);
  }

  /** For when that step's range may be far too long for the particles that have come since. */
  void forgetLastStep() {
    rangeLastStep = 0;
  }

  void endStep() {
    rangeLastStep = rangeThisStep;
    rangeThisStep = 0;
  }

  void observeMembership(long now) {
    if (membership != now) {
      lastCalm = membership < 0 ? lastCalm : calm;
      calm = 0;
      membership = now;
      anchored = false;
    }
  }

  void observeMove(double furthest) {
    if (furthest != moved) {
      moved = furthest;
      moves++;
      calm++;
      double mean = moved / (double) moves;
      if (!leads) {
        stride = mean;
      } else if (2 * moved > skin) {
        // A mean of lifetimes, so that one jolt does not outweigh them all.
        leadingStride = leadingStride > 0 ? 2 / (1 / leadingStride + 1 / mean) : mean;
      }
    }
  }

  /** Starts a layout; one that will be used only once needs no skin. */
  void anchor(Box box, OptionalDouble cell, long count, boolean once) {
    int dimensions = box.dimensions();
    double ball = dimensions == 2 ? Math.PI : 4 * Math.PI / 3;
    double before = range;
    range = wanted();
    crowding *= crowding > 0 ? StrictMath.pow(range / before, dimensions) : 1;
    // Lengths are in ranges from here on, so that no scale overflows.
    double density = crowding >= 0 ? crowding / ball : (double) count;
    for (int axis = 0; axis < dimensions && crowding < 0; axis++) {
      density *= range / box.size(axis);
    }
    // Unlike pow, cbrt allocates nothing. In a first layout, their last bits could divide a lattice
    // differently.
    double volume = BLOCK / density;
    double root =
        dimensions == 3 && crowding >= 0
            ? StrictMath.cbrt(volume)
            : StrictMath.pow(volume, 1.0 / dimensions);
    double side = Math.clamp(root, 0.5, 8);
    boolean trial = anchorings % TRIAL_PERIOD == TRIAL_PERIOD - 1;
    boolean mayLead = !once && stride > 0 && Math.max(calm, lastCalm) >= LEAST_CALM_TO_LEAD;
    boolean leadIsBetter = mayLead && LEAST_GAIN * leadingStride < stride;
    leads = mayLead && leadIsBetter != trial;
    // A trial keeps the usual skin, and so needs no longer lists.
    double expected =
        leadIsBetter ? (leadingStride > 0 ? leadingStride : stride / USUAL_GAIN) : stride;
    skin = once ? 0 : range * cheapestSkin(dimensions, density * ball, side, expected);
    for (int axis = 0; axis < dimensions; axis++) {
      // One layer of images must be enough.
      skin = box.wraps(axis) ? Math.min(skin, box.width(axis) / 4) : skin;
    }
    width = side * range;
    if (cell.isPresent()) {
      double cells = Math.rint(width / cell.getAsDouble());
      width = Double.isFinite(cells) ? cell.getAsDouble() * Math.max(1, cells) : width;
    }
    this.box = box;
    anchored = true;
    anchorings++;
    moves = 0;
    moved = 0;
  }

  /** A thicker skin lengthens every list, and lets the lists last for more moves. */
  private double cheapestSkin(int dimensions, double perBall, double side, double expected) {
    if (stride < 0) {
      return FIRST_SKIN;
    }

    double sortCost = SORT_COST + (findsLinks ? LINK_COST : 0);
    double best = THINNEST_SKIN;
    double leastCost = Double.POSITIVE_INFINITY;
    for (double trial = THINNEST_SKIN; trial < 3; trial *= 1.15) {
      double radius = 1 + trial + 0.4 * side;
      double listed = BLOCK + perBall * radius * radius * (dimensions == 3 ? radius : 1);
      double fit = trial * range / (2.2 * expected);
      // A few moves must be whole ones. Among many, rounding would only make the choice jump about.
      double lasts =
          Math.min(fit < 3 ? Math.floor(fit) : fit - 0.5, (double) Math.max(calm, lastCalm));
      double cost = listed + (sortCost + LIST_COST * listed) / (1 + lasts);
      if (cost < leastCost) {
        leastCost = cost;
        best = trial;
      }
    }
    return best;
  }
}
