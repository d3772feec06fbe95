package dev.mote.gas;

import dev.mote.api.Edge;
import dev.mote.api.MoteException;
import dev.mote.api.Motion;
import java.util.PriorityQueue;

/**
 * One step of free flight and collisions. The queue holds each sphere's next event, and a sphere
 * looks ahead again after each. Ties go by id, so the order of the rows has no effect.
 */
final class CollisionLoop {
  /** A sphere is stuck after this many events in a row, each an instant after the last. */
  private static final int MOST_AT_ONCE = 200_000;

  /** That instant, as a share of dt. */
  private static final double INSTANT = 1e-9;

  private static final int EVENTS_BETWEEN_INTERRUPTS = 4096;

  private sealed interface EventKind {}

  private record Crossing(int axis) implements EventKind {}

  private record Wall(int axis) implements EventKind {}

  /** Void if the partner has turned since. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Meeting(int partner, long partnerTurns, double[] shift) implements EventKind {}

  /** Void if the sphere has turned since. */
  private record Event(double time, int sphere, long turns, EventKind kind) {}

  private final SphereState spheres;
  private final CollisionResponse response;
  private final Motion motion;
  private final double dt;
  private final SphereCellList cells;
  private final PriorityQueue<Event> queue = new PriorityQueue<>(this::compare);
  private final long[] turns;
  private final double[] lastEvent;
  private final int[] atOnce;
  private double now;

  // The search in progress: who looks, and the earliest meeting so far.
  private final SphereCellList.Visitor consider = this::consider;
  private final double[] partnerShift = new double[3];
  private int seeker;
  private int partner;
  private double soonest;

  // The overlapping pair of lowest ids.
  private int lower = -1;
  private int higher = -1;

  CollisionLoop(SphereState spheres, CollisionResponse response, Motion motion) {
    this.spheres = spheres;
    this.response = response;
    this.motion = motion;
    dt = motion.dt();
    cells = new SphereCellList(spheres);
    turns = new long[spheres.count];
    lastEvent = new double[spheres.count];
    atOnce = new int[spheres.count];
  }

  void run() {
    start();
    for (long events = 1; !queue.isEmpty(); events++) {
      Event event = queue.remove();
      if (event.turns() == turns[event.sphere()]) {
        now = event.time();
        requireProgress(event.sphere());
        process(event.sphere(), event.kind());
      }
      if (events % EVENTS_BETWEEN_INTERRUPTS == 0) {
        motion.checkInterrupt();
      }
    }
    for (int i = 0; i < spheres.count; i++) {
      spheres.advance(i, dt);
    }
    response.endStep(dt);
  }

  private int compare(Event a, Event b) {
    int byTime = Double.compare(a.time(), b.time());
    return byTime != 0 ? byTime : Double.compare(spheres.id[a.sphere()], spheres.id[b.sphere()]);
  }

  private void start() {
    SphereCellList.Visitor checkAndConsider =
        (j, shift) -> {
          noteOverlap(seeker, j, shift);
          consider(j, shift);
        };
    for (int i = 0; i < spheres.count; i++) {
      motion.checkInterrupt();
      lookAhead(i, checkAndConsider);
    }
    if (lower >= 0) {
      throw new MoteException(
          "particles "
              + spheres.name(lower)
              + " and "
              + spheres.name(higher)
              + " overlap; hard spheres must start at least the sum of their radii apart,"
              + " and deform, npt and shear can push them into each other");
    }
  }

  private void noteOverlap(int i, int j, double[] shift) {
    double[] id = spheres.id;
    if (id[i] < id[j]
        && spheres.overlap(i, j, shift)
        && (lower < 0 || id[i] < id[lower] || (i == lower && id[j] < id[higher]))) {
      lower = i;
      higher = j;
    }
  }

  private void process(int i, EventKind kind) {
    switch (kind) {
      case Crossing(int axis) -> cells.cross(axis, i);
      case Wall(int axis) -> {
        response.atWall(axis, i, now);
        turns[i]++;
      }
      case Meeting(int j, long partnerTurns, double[] shift) -> {
        if (partnerTurns == turns[j]) {
          response.between(i, j, shift, now);
          turns[i]++;
          turns[j]++;
          lookAhead(j, consider);
        }
      }
    }
    lookAhead(i, consider);
  }

  private void requireProgress(int i) {
    atOnce[i] = now - lastEvent[i] < INSTANT * dt ? atOnce[i] + 1 : 0;
    lastEvent[i] = now;
    if (atOnce[i] > MOST_AT_ONCE) {
      throw new MoteException(
          "particle "
              + spheres.name(i)
              + " is jammed with no room to move, or is too fast for the step ever to end");
    }
  }

  /** Queues a sphere's next event, if that is within the step. */
  private void lookAhead(int i, SphereCellList.Visitor visitor) {
    seeker = i;
    partner = -1;
    soonest = dt;
    cells.around(i, visitor);
    EventKind next =
        partner < 0 ? null : new Meeting(partner, turns[partner], partnerShift.clone());
    for (int axis = 0; axis < spheres.dimensions; axis++) {
      double wall = wallTime(axis, i);
      if (wall < soonest) {
        soonest = wall;
        next = new Wall(axis);
      }
      double exit = cells.exit(axis, i, now);
      if (exit < soonest) {
        soonest = exit;
        next = new Crossing(axis);
      }
    }
    if (next != null) {
      queue.add(new Event(soonest, i, turns[i], next));
    }
  }

  private void consider(int j, double[] shift) {
    double time = spheres.meeting(seeker, j, shift, now);
    if (time < soonest
        || (time == soonest && partner >= 0 && spheres.id[j] < spheres.id[partner])) {
      soonest = time;
      partner = j;
      System.arraycopy(shift, 0, partnerShift, 0, shift.length);
    }
  }

  private double wallTime(int axis, int i) {
    double v = spheres.v[axis][i];
    if (v == 0 || spheres.box.edge(axis) != Edge.WALL) {
      return Double.POSITIVE_INFINITY;
    }
    double radius = spheres.radius[i];
    double stop = v > 0 ? spheres.box.max(axis) - radius : spheres.box.origin(axis) + radius;
    return spheres.arrival(axis, i, stop, now);
  }
}
