package dev.mote.render;

import dev.mote.api.Box;
import dev.mote.api.Obstacle.Shape;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * A snapshot's obstacles, in its units, with z 0 in 2D. One that lies across a wrapped edge is here
 * once for each side. Treat the arrays as read-only.
 */
public final class DrawnObstacles {
  /** Four numbers for each disc or sphere: its centre and its radius. */
  public final float[] balls;

  /** Six numbers for each block: its lowest corner and its highest. */
  public final float[] blocks;

  /** Six numbers for each wall and each edge of a block: its two ends. */
  public final float[] edges;

  DrawnObstacles(Box box, List<Shape> shapes) {
    DrawingRegion window = new DrawingRegion(box);
    DoubleStream.Builder round = DoubleStream.builder();
    DoubleStream.Builder square = DoubleStream.builder();
    ClippedLines lines = new ClippedLines(window);
    for (Shape shape : shapes) {
      switch (shape) {
        case Shape.Ball(double[] center, double radius) ->
            addBall(window, window.place(center), radius / Snapshot.unitOf(box), round);
        case Shape.Block(double[] min, double[] max) ->
            addBlock(window, window.place(min), window.place(max), square);
        case Shape.Segment(double[] from, double[] to) ->
            lines.add(window.place(from), window.place(to));
      }
    }
    double[] corners = square.build().toArray();
    for (int block = 0; block < corners.length; block += 6) {
      addEdges(corners, block, box.dimensions(), lines);
    }
    balls = floats(round.build().toArray());
    blocks = floats(corners);
    edges = lines.toArray();
  }

  private static void addBall(
      DrawingRegion window, double[] center, double r, DoubleStream.Builder to) {
    double[] min = DrawingRegion.sum(center, new double[] {-r, -r, -r});
    double[] max = DrawingRegion.sum(center, new double[] {r, r, r});
    for (double[] shift : window.shifts(min, max)) {
      DoubleStream.of(DrawingRegion.sum(center, shift)).forEach(to);
      to.add(r);
    }
  }

  private static void addBlock(
      DrawingRegion window, double[] min, double[] max, DoubleStream.Builder to) {
    for (int axis = 0; axis < 3; axis++) {
      // The images of a block that goes all the way round would overlap.
      if (window.wraps(axis) && max[axis] - min[axis] >= window.high(axis)) {
        min[axis] = 0;
        max[axis] = window.high(axis);
      }
    }
    for (double[] shift : window.shifts(min, max)) {
      double[] cut = new double[6];
      boolean visible = true;
      for (int axis = 0; axis < 3; axis++) {
        cut[axis] = Math.max(min[axis] + shift[axis], window.low(axis));
        cut[3 + axis] = Math.min(max[axis] + shift[axis], window.high(axis));
        visible &= cut[axis] <= cut[3 + axis];
      }
      if (visible) {
        DoubleStream.of(cut).forEach(to);
      }
    }
  }

  private static void addEdges(double[] corners, int block, int dimensions, ClippedLines lines) {
    for (int bits = 0; bits < 1 << dimensions; bits++) {
      for (int axis = 0; axis < dimensions; axis++) {
        int other = bits | (1 << axis);
        if (other != bits) {
          lines.add(corner(corners, block, bits), corner(corners, block, other));
        }
      }
    }
  }

  /** A corner has a bit for each axis, set at the high face. */
  private static double[] corner(double[] corners, int block, int bits) {
    double[] corner = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      corner[axis] = corners[block + axis + 3 * ((bits >> axis) & 1)];
    }
    return corner;
  }

  private static float[] floats(double[] numbers) {
    float[] floats = new float[numbers.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) numbers[i];
    }
    return floats;
  }
}
