package dev.mote.core.topology;

import dev.mote.api.Box;
import dev.mote.kernel.call.Iteration;
import java.util.Arrays;
import java.util.List;

/**
 * The one number that a link's ends give: a distance, an angle or a dihedral angle. It is the plain
 * twin of the kernels' {@code AngleLowering}. An arm is the vector from one end to the next, with
 * three components in 2D too.
 */
public final class LinkShape {
  private LinkShape() {}

  /** Takes the position of each end. Each is seen from the one before, the short way round. */
  public static double of(Box box, List<double[]> ends) {
    if (ends.size() == 2) {
      return box.distance(ends.get(0), ends.get(1));
    }
    double[][] arms = new double[ends.size() - 1][3];
    for (int arm = 0; arm < arms.length; arm++) {
      for (int axis = 0; axis < box.dimensions(); axis++) {
        arms[arm][axis] = ends.get(arm + 1)[axis] - ends.get(arm)[axis];
      }
      box.toNearestImage(arms[arm]);
    }
    return angle(arms);
  }

  /** The angle of two arms, or the dihedral angle of three. It is 0 where it has no meaning. */
  public static double angle(double[][] arms) {
    double[] near = cross(arms[0], arms[1]);
    if (arms.length == 2) {
      return StrictMath.atan2(Math.sqrt(dot(near, near)), 0 - dot(arms[0], arms[1]));
    } else if (!spanPlanes(arms)) {
      return 0;
    }
    double sine = Math.sqrt(dot(arms[1], arms[1])) * dot(near, arms[2]);
    double angle = StrictMath.atan2(sine, dot(near, cross(arms[1], arms[2])));
    return angle == -Math.PI ? Math.PI : angle + 0;
  }

  /**
   * For each arm, the gradient of an energy with this slope in the angle. It is 0 if two arms are
   * in line.
   */
  public static double[][] tensions(double[][] arms, double slope) {
    if (!spanPlanes(arms)) {
      return new double[arms.length][3];
    }
    double[] near = cross(arms[0], arms[1]);
    if (arms.length == 2) {
      double torque = slope / Math.sqrt(dot(near, near));
      return new double[][] {
        times(cross(near, arms[0]), torque / dot(arms[0], arms[0])),
        times(cross(arms[1], near), torque / dot(arms[1], arms[1]))
      };
    }
    double[] far = cross(arms[1], arms[2]);
    double squared = dot(arms[1], arms[1]);
    double torque = slope * Math.sqrt(squared);
    double[] first = times(near, torque / dot(near, near));
    double[] last = times(far, torque / dot(far, far));
    double[] middle = new double[3];
    Arrays.setAll(
        middle,
        axis ->
            -(first[axis] * dot(arms[0], arms[1]) + last[axis] * dot(arms[2], arms[1])) / squared);
    return new double[][] {first, middle, last};
  }

  private static boolean spanPlanes(double[][] arms) {
    double least = Iteration.EachLink.IN_LINE * Iteration.EachLink.IN_LINE;
    for (int arm = 1; arm < arms.length; arm++) {
      double[] normal = cross(arms[arm - 1], arms[arm]);
      if (!(dot(normal, normal)
          > dot(arms[arm - 1], arms[arm - 1]) * dot(arms[arm], arms[arm]) * least)) {
        return false;
      }
    }
    return true;
  }

  private static double dot(double[] u, double[] v) {
    return u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
  }

  private static double[] times(double[] u, double factor) {
    return new double[] {u[0] * factor, u[1] * factor, u[2] * factor};
  }

  private static double[] cross(double[] u, double[] v) {
    return new double[] {
      u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]
    };
  }
}
