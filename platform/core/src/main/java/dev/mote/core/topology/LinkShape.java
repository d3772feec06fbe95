package dev.mote.core.topology;

import dev.mote.api.Box;
import java.util.List;

/** The one number that a link's ends give: a distance, an angle or a dihedral angle. */
public final class LinkShape {
  private LinkShape() {}

  /** Takes the position of each end. Each is seen from the one before, the short way round. */
  public static double of(Box box, List<double[]> ends) {
    if (ends.size() == 2) {
      return box.distance(ends.get(0), ends.get(1));
    }
    double[] first = arm(box, ends, 0);
    double[] second = arm(box, ends, 1);
    double[] normal = cross(first, second);
    if (ends.size() == 3) {
      return StrictMath.atan2(Math.sqrt(dot(normal, normal)), 0 - dot(first, second));
    }
    double[] third = arm(box, ends, 2);
    return StrictMath.atan2(
        Math.sqrt(dot(second, second)) * dot(normal, third) + 0,
        dot(normal, cross(second, third)) + 0);
  }

  private static double[] arm(Box box, List<double[]> ends, int from) {
    double[] arm = new double[3];
    for (int axis = 0; axis < box.dimensions(); axis++) {
      arm[axis] = ends.get(from + 1)[axis] - ends.get(from)[axis];
    }
    box.toNearestImage(arm);
    return arm;
  }

  private static double dot(double[] u, double[] v) {
    return u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
  }

  private static double[] cross(double[] u, double[] v) {
    return new double[] {
      u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]
    };
  }
}
