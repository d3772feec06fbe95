package dev.mote.core.solids;

import dev.mote.api.Box;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** One thread's sweep of particles against the obstacles. Time runs from 0 to 1 over the step. */
final class CollisionSweep {
  /** Rows are mostly in spatial order, so the box around this many rules out most obstacles. */
  private static final int GROUP = 32;

  /** A particle wedged between obstacles stops where it is after this many bounces. */
  private static final int MOST_BOUNCES = 16;

  private static final int MOST_APPROACHES = 64;

  /**
   * A particle stops this share of the lengths involved short of a surface, to stay on its side.
   */
  private static final double CLEARANCE = 1e-12;

  private static final double NEVER = Double.POSITIVE_INFINITY;

  boolean met;

  private final Paths paths;
  private final IntArrayList nearby = new IntArrayList();
  private final double[] at = new double[3];
  private final double[] travel = new double[3];
  private final double[] speed = new double[3];
  private final double[] offset = new double[3];
  private final double[] relative = new double[3];
  private final double[] normal = new double[3];

  final Loads loads = new Loads();
  private final double[] taken = new double[3];

  CollisionSweep(Paths paths) {
    this.paths = paths;
  }

  void clear() {
    met = false;
    loads.clear();
  }

  void run(int from, int to) {
    for (int first = from; first < to; first += GROUP) {
      int end = Math.min(to, first + GROUP);
      listNearby(first, end);
      for (int row = first; row < end && nearby.size() > 0; row++) {
        if (Double.isFinite(paths.mass[row]) && meetsNearby(row)) {
          follow(row);
          met = true;
        }
      }
    }
  }

  private void listNearby(int from, int to) {
    Box box = paths.box;
    // For a moment these hold the middle of the group's box, and half its size.
    for (int axis = 0; axis < box.dimensions(); axis++) {
      double least = Double.POSITIVE_INFINITY;
      double most = Double.NEGATIVE_INFINITY;
      for (int row = from; row < to; row++) {
        double end = paths.position[axis][row];
        double reach = Math.abs(end - paths.began(axis, row)) + radius(row);
        least = end - reach < least ? end - reach : least;
        most = end + reach > most ? end + reach : most;
      }
      at[axis] = least / 2 + most / 2;
      offset[axis] = most / 2 - least / 2 + CLEARANCE * (Math.abs(least) + Math.abs(most));
    }
    nearby.clear();
    for (int number = 0; number < paths.solids.size(); number++) {
      Solid solid = paths.solids.get(number);
      boolean near = true;
      fromCentre(solid, 0, relative);
      for (int axis = box.dimensions() - 1; near && axis >= 0; axis--) {
        double reach =
            offset[axis] + solid.form.reach(axis) + Math.abs(solid.velocity[axis] * paths.dt);
        near = Math.abs(relative[axis]) <= reach * (1 + 1e-9);
      }
      if (near && !clearOfGroup(solid)) {
        nearby.add(number);
      }
    }
  }

  /** A slanted or round shape fills little of its box, so the ball around the group decides. */
  private boolean clearOfGroup(Solid solid) {
    Box box = paths.box;
    double squared = 0;
    double lengths = 0;
    for (int axis = 0; axis < box.dimensions(); axis++) {
      double half = offset[axis] + Math.abs(solid.velocity[axis] * paths.dt);

      if (box.wraps(axis) && Math.abs(relative[axis]) + half >= box.size(axis) / 2) {
        return false; // Some of the group may see another image.
      }
      squared += half * half;
      lengths += Math.abs(at[axis]) + half + box.size(axis) + solid.form.reach(axis);
    }
    return solid.form.distance(relative, normal) > Math.sqrt(squared) + 4 * CLEARANCE * lengths;
  }

  /** The way from an obstacle's centre to {@link #at}, by nearest image. */
  private void fromCentre(Solid solid, double now, double[] way) {
    for (int axis = 0; axis < paths.box.dimensions(); axis++) {
      way[axis] = at[axis] - (solid.centre[axis] + solid.velocity[axis] * paths.dt * now);
    }
    paths.box.toNearestImage(way);
  }

  private double radius(int row) {
    return paths.radius[row] > 0 ? paths.radius[row] : 0;
  }

  private boolean meetsNearby(int row) {
    for (int axis = 0; axis < paths.box.dimensions(); axis++) {
      at[axis] = paths.began(axis, row);
      travel[axis] = paths.position[axis][row] - at[axis];
      speed[axis] = paths.velocity[axis][row];
    }
    for (int i = 0; i < nearby.size(); i++) {
      if (hitTime(paths.solids.get(nearby.getInt(i)), radius(row), 0) != NEVER) {
        return true;
      }
    }
    return false;
  }

  /** Goes from hit to hit. A turned path may lead anywhere, so all obstacles count. */
  private void follow(int row) {
    double now = 0;
    for (int bounces = 0; bounces < MOST_BOUNCES && now < 1; bounces++) {
      int first = -1;
      double next = 1;
      for (int number = 0; number < paths.solids.size(); number++) {
        double time = hitTime(paths.solids.get(number), radius(row), now);
        first = time < next ? number : first;
        next = Math.min(next, time);
      }
      for (int axis = 0; axis < 3; axis++) {
        at[axis] += travel[axis] * (next - now);
      }
      now = next;
      if (first >= 0) {
        bounce(first, row, now);
      }
    }
    for (int axis = 0; axis < paths.box.dimensions(); axis++) {
      paths.position[axis][row] = at[axis];
      paths.velocity[axis][row] = speed[axis];
    }
  }

  /**
   * Sets the particle's place and travel as an obstacle sees them, and returns the clearance to
   * keep.
   */
  private double seenFrom(Solid solid, double now) {
    fromCentre(solid, now, offset);
    double lengths = 0;
    for (int axis = 0; axis < paths.box.dimensions(); axis++) {
      double drift = solid.velocity[axis] * paths.dt;

      relative[axis] = travel[axis] - drift;
      lengths +=
          Math.abs(at[axis])
              + paths.box.size(axis)
              + Math.abs(relative[axis])
              + solid.form.reach(axis);
    }
    return CLEARANCE * lengths;
  }

  /**
   * The distance to a convex shape is convex along a line, so Newton's steps never pass the first
   * hit.
   */
  private double hitTime(Solid solid, double radius, double now) {
    double clearance = seenFrom(solid, now);
    double time = now;
    for (int approach = 0; approach < MOST_APPROACHES; approach++) {
      double gap = solid.form.distance(offset, normal) - radius;
      double closing = -ConvexShape.dot(relative, normal);
      if (gap >= 0 && gap - Math.max(0, closing) * (1 - time) >= clearance / 2) {
        return NEVER;
      } else if (gap <= 2 * clearance) {
        break;
      }
      double advance = (gap - clearance) / closing;
      time += advance;
      for (int axis = 0; axis < 3; axis++) {
        offset[axis] += relative[axis] * advance;
      }
    }
    return time < 1 ? time : NEVER;
  }

  /** One that is inside, because it was put there, is first lifted to the surface. */
  private void bounce(int number, int row, double now) {
    Solid solid = paths.solids.get(number);
    double clearance = seenFrom(solid, now);
    double lift = Math.max(0, clearance - (solid.form.distance(offset, normal) - radius(row)));

    reflect(solid, travel, paths.dt);
    for (int axis = 0; axis < 3; axis++) {
      at[axis] += lift * normal[axis];
      taken[axis] = speed[axis];
    }
    reflect(solid, speed, 1);
    for (int axis = 0; axis < 3; axis++) {
      taken[axis] = paths.mass[row] * (taken[axis] - speed[axis]);
    }
    loads.add(number, offset, taken);
  }

  /** Turns a velocity, or one times {@code scale}, by restitution and Coulomb's friction. */
  private void reflect(Solid solid, double[] motion, double scale) {
    for (int axis = 0; axis < 3; axis++) {
      relative[axis] = motion[axis] - solid.velocity[axis] * scale;
    }
    double closing = -ConvexShape.dot(relative, normal);
    if (closing <= 0) {
      return;
    }
    for (int axis = 0; axis < 3; axis++) {
      relative[axis] += closing * normal[axis];
    }
    double push = (1 + solid.bounce) * closing;
    double sliding = Math.sqrt(ConvexShape.dot(relative, relative));
    double braking = sliding > 0 ? Math.min(1, solid.friction * push / sliding) : 0;
    for (int axis = 0; axis < 3; axis++) {
      motion[axis] += push * normal[axis] - braking * relative[axis];
    }
  }
}
