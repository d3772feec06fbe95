package dev.mote.core.query;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.core.particles.Particles;

/** Distances along a ray, to the particles' spheres. */
final class RayProbe implements DistanceProbe {
  private final Particles particles;
  private final double[] start;
  private final double[] unit;

  RayProbe(Particles particles, double[] start, double[] direction) {
    this.particles = particles;
    this.start = start;
    double length = 0;
    for (double part : direction) {
      length = Math.hypot(length, Require.finite("a direction", part));
    }
    if (length == 0) {
      throw new MoteException("a ray's direction cannot be all zeros");
    }
    unit = new double[direction.length];
    for (int axis = 0; axis < unit.length; axis++) {
      unit[axis] = direction[axis] / length;
    }
  }

  /** Where the ray enters the node's box, grown by the largest radius in it. */
  @Override
  public double toNode(KdTree tree, int node) {
    double radius = tree.radii(particles)[node];
    double enter = 0;
    double leave = Double.POSITIVE_INFINITY;
    for (int axis = 0; axis < unit.length; axis++) {
      double low = tree.least(node, axis) - start[axis];
      double high = tree.most(node, axis) - start[axis];
      double margin = radius + (radius + Math.abs(low) + Math.abs(high)) * 0x1p-40;
      if (unit[axis] != 0) {
        double one = (low - margin) / unit[axis];
        double other = (high + margin) / unit[axis];
        enter = Math.max(enter, Math.min(one, other));
        leave = Math.min(leave, Math.max(one, other));
      } else if (low > margin || high < -margin) {
        return Double.POSITIVE_INFINITY;
      }
    }
    return enter <= leave ? enter : Double.POSITIVE_INFINITY;
  }

  @Override
  public double toEntry(KdTree tree, int entry) {
    double radius = particles.get(Field.RADIUS, tree.rows[entry]);
    double along = 0;
    double apart = 0;
    for (int axis = 0; axis < unit.length; axis++) {
      double offset = tree.coordinate(entry, axis) - start[axis];
      along += offset * unit[axis];
      apart += offset * offset;
    }
    // From the perpendicular itself, since apart − along² cancels badly on a long ray.
    double aside = 0;
    for (int axis = 0; axis < unit.length; axis++) {
      double offset = tree.coordinate(entry, axis) - start[axis] - along * unit[axis];
      aside += offset * offset;
    }
    if (radius >= 0 && apart <= radius * radius) {
      return 0;
    }
    boolean hits = radius >= 0 && along > 0 && aside <= radius * radius;
    return hits
        ? Math.max(0, along - Math.sqrt(radius * radius - aside))
        : Double.POSITIVE_INFINITY;
  }
}
