package dev.mote.api;

import java.util.Arrays;

/** Where a query looks from: coordinates, or a particle, which then never finds itself. */
public final class Point {
  private final double[] coordinates;
  private final long particleId;

  private Point(double[] coordinates, long particleId) {
    this.coordinates = coordinates;
    this.particleId = particleId;
    for (double coordinate : coordinates) {
      Require.finite("a point's coordinate", coordinate);
    }
  }

  /** A place, with one coordinate for each axis. */
  public static Point of(double... coordinates) {
    return new Point(coordinates.clone(), 0);
  }

  /** A particle's present position. */
  public static Point of(Particle particle) {
    return new Point(new double[] {particle.x(), particle.y(), particle.z()}, particle.id());
  }

  /** The id of the particle that it stands for, or 0. */
  public long particleId() {
    return particleId;
  }

  /** Its coordinates in a box. The wrong number of them is refused. */
  public double[] in(Box box) {
    if (particleId == 0) {
      box.requireOnePerAxis("a point", coordinates.length);
    }
    return Arrays.copyOf(coordinates, box.dimensions());
  }
}
