package dev.mote.gas;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Motion;
import dev.mote.api.Require;

/**
 * The particles during one step. Each has its own clock, and is moved only when something happens
 * to it. Times count from the step's start, and positions are not wrapped until its end.
 */
final class SphereState {
  /** An overlap below this share of the contact distance is put down to rounding. */
  private static final double SLACK = 1e-6;

  /** A closing speed below this share of the speeds is too, and no impulse could undo it. */
  private static final double SPEED_NOISE = 1e-14;

  final Box box;
  final int count;
  final int dimensions;
  final double[][] x;
  final double[][] v;
  final double[] id;
  final double[] mass;
  final double[] radius;
  private final double[] clock;

  SphereState(Motion motion, Box box) {
    this.box = box;
    count = motion.rows();
    dimensions = box.dimensions();
    x = new double[dimensions][];
    v = new double[dimensions][];
    for (int axis = 0; axis < dimensions; axis++) {
      x[axis] = motion.write(Field.position(axis));
      v[axis] = motion.write(Field.velocity(axis));
    }
    id = motion.read(Field.ID);
    mass = motion.read(Field.MASS);
    radius = motion.read(Field.RADIUS);
    clock = new double[count];
    requireAllFit();
  }

  double position(int axis, int i, double time) {
    return x[axis][i] + v[axis][i] * (time - clock[i]);
  }

  void advance(int i, double time) {
    for (int axis = 0; axis < dimensions; axis++) {
      x[axis][i] = position(axis, i, time);
    }
    clock[i] = time;
  }

  /** A coordinate at the sphere's own time, less the box's lean there. */
  double upright(int axis, int i) {
    return x[axis][i] - box.lean(axis, x[1][i], x[dimensions - 1][i]);
  }

  double uprightSpeed(int axis, int i) {
    return v[axis][i] - box.leanOver(axis, v[1][i], v[dimensions - 1][i]);
  }

  /**
   * When i's centre gets to an {@link #upright} coordinate that it is heading for; now, if it is
   * already past.
   */
  double arrival(int axis, int i, double coordinate, double now) {
    return Math.max(now, clock[i] + (coordinate - upright(axis, i)) / uprightSpeed(axis, i));
  }

  /** When i touches the image of j that lies {@code shift} from it, or infinity. */
  double meeting(int i, int j, double[] shift, double now) {
    double squared = 0;
    double closing = 0;
    double speedSquared = 0;
    double noise = 0;
    for (int axis = 0; axis < dimensions; axis++) {
      double r = position(axis, i, now) - position(axis, j, now) - shift[axis];
      double u = v[axis][i] - v[axis][j];
      squared += r * r;
      closing -= r * u;
      speedSquared += u * u;
      noise += Math.abs(r) * (Math.abs(v[axis][i]) + Math.abs(v[axis][j]));
    }
    double contact = radius[i] + radius[j];
    double gap = squared - contact * contact;
    double discriminant = closing * closing - speedSquared * gap;
    if (closing <= SPEED_NOISE * noise || !(discriminant > 0) || !interact(i, j)) {
      return Double.POSITIVE_INFINITY;
    }
    // The earlier root of |r + u t| = contact, in the form that does not cancel.
    return now + Math.max(0, gap) / (closing + Math.sqrt(discriminant));
  }

  /** Whether i overlaps that image of j at the step's start, by more than rounding. */
  boolean overlap(int i, int j, double[] shift) {
    double squared = 0;
    double farthest = 0;
    for (int axis = 0; axis < dimensions; axis++) {
      double r = x[axis][i] - x[axis][j] - shift[axis];
      squared += r * r;
      farthest = Math.max(farthest, Math.abs(x[axis][i]));
    }
    double contact = radius[i] + radius[j];
    return squared < contact * contact
        && contact - Math.sqrt(squared) > slack(contact, farthest)
        && interact(i, j);
  }

  String name(int i) {
    return Require.text(id[i]);
  }

  private boolean interact(int i, int j) {
    return radius[i] + radius[j] > 0 && (Double.isFinite(mass[i]) || Double.isFinite(mass[j]));
  }

  private static double slack(double contact, double coordinate) {
    return SLACK * contact + 1024 * Math.ulp(coordinate);
  }

  private void requireAllFit() {
    int first = -1;
    for (int i = 0; i < count; i++) {
      if (!misfit(i).isEmpty() && (first < 0 || id[i] < id[first])) {
        first = i;
      }
    }
    if (first >= 0) {
      throw new MoteException("particle " + name(first) + " " + misfit(first));
    }
  }

  /** Why a sphere cannot be where it is, or nothing. */
  private String misfit(int i) {
    if (!(radius[i] >= 0 && Double.isFinite(radius[i]))) {
      return "needs a finite radius of 0 or more, not " + Require.text(radius[i]);
    }
    for (int axis = 0; axis < dimensions; axis++) {
      if (box.edge(axis) != Edge.OPEN && 2 * radius[i] > box.width(axis)) {
        return "is wider than the box along " + Field.position(axis).name();
      }
      if (box.edge(axis) == Edge.WALL && Double.isFinite(mass[i])) {
        double room = Math.min(x[axis][i] - box.origin(axis), box.max(axis) - x[axis][i]);
        if (radius[i] - room > slack(radius[i], Math.abs(box.origin(axis)) + box.size(axis))) {
          return "overlaps a wall, at "
              + Field.position(axis).name()
              + " = "
              + Require.text(x[axis][i])
              + " with radius "
              + Require.text(radius[i]);
        }
      }
    }
    return "";
  }
}
