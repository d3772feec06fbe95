package dev.mote.api;

import java.util.Arrays;
import java.util.Objects;

/** The size, location and edges of a world, in two or three dimensions. Immutable. */
public final class Box {
  private final double[] size;
  private final double[] origin;
  private final Edge[] edges;

  private Box(double[] size, double[] origin, Edge[] edges) {
    this.size = size;
    this.origin = origin;
    this.edges = edges;
    for (int axis = 0; axis < size.length; axis++) {
      Require.positive("size", size[axis]);
      Require.finite("origin", origin[axis]);
      if (!(Require.finite("origin + size", max(axis)) > origin[axis])) {
        throw new MoteException("size is too small to tell the box's faces apart at this origin");
      }
    }
  }

  /** An open box with its lowest corner at zero. */
  public static Box of(double... size) {
    if (size.length != 2 && size.length != 3) {
      throw new MoteException("size needs 2 or 3 numbers, not " + size.length);
    }
    Edge[] edges = new Edge[size.length];
    Arrays.fill(edges, Edge.OPEN);
    return new Box(size.clone(), new double[size.length], edges);
  }

  public Box withSize(double... size) {
    requireOnePerAxis("size", size.length);
    return new Box(size.clone(), origin, edges);
  }

  public Box withOrigin(double... origin) {
    requireOnePerAxis("origin", origin.length);
    return new Box(size, origin.clone(), edges);
  }

  /** Takes one edge for all axes, or one for each. */
  public Box withEdges(Edge... edges) {
    if (edges.length != 1) {
      requireOnePerAxis("edges", edges.length);
    }
    Edge[] each = new Edge[size.length];
    Arrays.setAll(each, axis -> edges[axis % edges.length]);
    return new Box(size, origin, each);
  }

  /** Refuses a list, such as a point, whose length is not the number of dimensions. */
  public void requireOnePerAxis(String what, int length) {
    if (length != size.length) {
      throw new MoteException(
          what
              + " needs "
              + size.length
              + " values in a "
              + size.length
              + "D world, not "
              + length);
    }
  }

  public int dimensions() {
    return size.length;
  }

  public double size(int axis) {
    return size[axis];
  }

  /** The lower face. */
  public double origin(int axis) {
    return origin[axis];
  }

  /** The upper face. */
  public double max(int axis) {
    return origin[axis] + size[axis];
  }

  public Edge edge(int axis) {
    return edges[axis];
  }

  public boolean wraps(int axis) {
    return edges[axis] == Edge.WRAP;
  }

  /** The volume, or in 2D the area. */
  public double volume() {
    return size[0] * size[1] * (size.length == 3 ? size[2] : 1);
  }

  /** Whether a coordinate lies beyond a face. Nothing is beyond a wrapped one. */
  public boolean beyond(int axis, double coordinate) {
    return !wraps(axis) && (coordinate < origin[axis] || coordinate > max(axis));
  }

  /** One component of the shift by these numbers of box lengths. The last is ignored in 2D. */
  public double translation(int axis, double timesX, double timesY, double timesZ) {
    return component(axis, timesX, timesY, timesZ) * size[axis];
  }

  /** One component of the {@link #translation} to take off a difference to make it shortest. */
  public double imageShift(int axis, double dx, double dy, double dz) {
    double difference = component(axis, dx, dy, dz);
    boolean far = wraps(axis) && Math.abs(difference) > size[axis] / 2;
    return far ? size[axis] * Math.rint(difference / size[axis]) : 0;
  }

  /** One component of the difference of two points, by nearest image. In 2D dz is ignored. */
  public double nearestImage(int axis, double dx, double dy, double dz) {
    return component(axis, dx, dy, dz) - imageShift(axis, dx, dy, dz);
  }

  /** A difference of two coordinates, by nearest image. */
  public double nearestImage(int axis, double difference) {
    return nearestImage(axis, difference, difference, difference);
  }

  /** Replaces a difference of two points by the shortest one. */
  public void toNearestImage(double[] difference) {
    double dx = difference[0];
    double dy = difference[1];
    double dz = size.length == 3 ? difference[2] : 0;
    for (int axis = 0; axis < size.length; axis++) {
      difference[axis] = nearestImage(axis, dx, dy, dz);
    }
  }

  /** The length of a difference, by nearest image. In 2D dz is ignored. */
  public double length(double dx, double dy, double dz) {
    double squared = 0;
    for (int axis = 0; axis < size.length; axis++) {
      double difference = nearestImage(axis, dx, dy, dz);
      squared += difference * difference;
    }
    return Math.sqrt(squared);
  }

  private static double component(int axis, double x, double y, double z) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  /** The distance between two points, by nearest image. */
  public double distance(double[] a, double[] b) {
    requireOnePerAxis("a point", a.length);
    requireOnePerAxis("a point", b.length);
    return length(b[0] - a[0], b[1] - a[1], size.length == 3 ? b[2] - a[2] : 0);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Box box
        && Arrays.equals(size, box.size)
        && Arrays.equals(origin, box.origin)
        && Arrays.equals(edges, box.edges);
  }

  @Override
  public int hashCode() {
    return Objects.hash(Arrays.hashCode(size), Arrays.hashCode(origin), Arrays.hashCode(edges));
  }

  @Override
  public String toString() {
    return Arrays.toString(size) + " at " + Arrays.toString(origin) + ", " + Arrays.toString(edges);
  }
}
