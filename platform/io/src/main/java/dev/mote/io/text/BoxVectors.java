package dev.mote.io.text;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Frame;
import dev.mote.api.MoteException;
import dev.mote.render.Vector3;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A box as files give it: a corner and any three edge vectors. A {@link Box} has its first edge
 * along x and its second in the xy plane, so any other is turned, together with its particles.
 */
public final class BoxVectors {
  /**
   * Relative to an edge. The cosine of a right angle leaves 6e-17, and a rotation somewhat more.
   */
  private static final double ROUNDING = 1e-10;

  /** Between the outermost particles and a face that the file does not give. */
  private static final double MARGIN = 0.5;

  /** The columns, besides the position, that are known to be the parts of a vector. */
  private static final List<List<String>> VECTORS =
      List.of(
          List.of("vx", "vy", "vz"),
          List.of("fx", "fy", "fz"),
          List.of("omegax", "omegay", "omegaz"),
          List.of("momenta_1", "momenta_2", "momenta_3"));

  private final Vector3[] vectors;
  private final Edge[] edges;
  private final Consumer<String> warnings;
  private final Map<String, double[]> columns = new LinkedHashMap<>();
  private Vector3 origin;

  /** A vector of zeros stands for an axis that is open and has no given extent, as in ASE. */
  public BoxVectors(Vector3 origin, Vector3[] vectors, Edge[] edges, Consumer<String> warnings) {
    this.origin = origin;
    this.vectors = vectors.clone();
    this.edges = edges.clone();
    this.warnings = warnings;
  }

  /** The particles in this box, as a world can have it. Call it once. */
  public Frame frame(Map<String, double[]> given, int dimensions) {
    columns.putAll(given);
    int[] missing = IntStream.range(0, 3).filter(edge -> vectors[edge].length() == 0).toArray();
    Arrays.stream(missing).forEach(this::complete);
    dropRounding();
    if (vectors[0].y() != 0 || vectors[0].z() != 0 || vectors[1].z() != 0) {
      turn();
    }
    IntStream.range(0, 3).filter(edge -> vectors[edge].along(edge) < 0).forEach(this::reverse);
    double[] low = origin.toArray();
    double[] size = IntStream.range(0, 3).mapToDouble(edge -> vectors[edge].along(edge)).toArray();
    for (int axis : missing) {
      double[] all = columns.getOrDefault(Field.position(axis).name(), new double[0]);
      low[axis] = Arrays.stream(all).min().orElse(0) - MARGIN;
      size[axis] = Arrays.stream(all).max().orElse(0) + MARGIN - low[axis];
      edges[axis] = Edge.OPEN;
    }
    double[] tilt = {vectors[1].x(), vectors[2].x(), vectors[2].y()};
    Box box =
        Box.of(Arrays.copyOf(size, dimensions))
            .withOrigin(Arrays.copyOf(low, dimensions))
            .withTilt(Arrays.copyOf(tilt, dimensions == 2 ? 1 : 3));
    for (int axis = 0; axis < 2; axis++) {
      box = box.leans(axis) && edges[axis] != Edge.WRAP ? straighten(box, axis) : box;
    }
    return Frame.of(columns).withBox(box.withEdges(Arrays.copyOf(edges, dimensions)));
  }

  /** Puts a unit vector in place of a missing one, at right angles to the others. */
  private void complete(int edge) {
    Vector3 next = vectors[(edge + 1) % 3];
    Vector3 last = vectors[(edge + 2) % 3];
    Vector3 best = next.cross(last);
    if (best.length() == 0) {
      Vector3 known = next.length() > 0 ? next : last;
      best = perpendicular(Vector3.onAxis(edge, 1), known);
      if (best.length() <= ROUNDING) {
        best = perpendicular(Vector3.onAxis((edge + 1) % 3, 1), known);
      }
    }
    vectors[edge] = best.unit();
  }

  private static Vector3 perpendicular(Vector3 vector, Vector3 to) {
    return to.length() == 0 ? vector : vector.minus(to.times(vector.dot(to) / to.dot(to)));
  }

  /** A program that computes an upright box from its angles leaves tiny tilts. */
  private void dropRounding() {
    for (int edge = 0; edge < 3; edge++) {
      double[] parts = vectors[edge].toArray();
      double least = ROUNDING * vectors[edge].length();
      Arrays.setAll(parts, axis -> Math.abs(parts[axis]) <= least ? 0 : parts[axis]);
      vectors[edge] = Vector3.of(parts);
    }
  }

  /** Turns everything about the box's corner, as LAMMPS does with a general triclinic box. */
  private void turn() {
    Vector3 x = vectors[0].unit();
    Vector3 normal = x.cross(vectors[1].unit());
    if (!(Math.abs(normal.dot(vectors[2].unit())) > ROUNDING)) {
      throw new MoteException("its three vectors lie in one plane");
    }
    Vector3 z = normal.unit();
    Vector3 y = z.cross(x);
    UnaryOperator<Vector3> turned = v -> new Vector3(x.dot(v), y.dot(v), z.dot(v));
    Arrays.setAll(vectors, edge -> turned.apply(vectors[edge]));
    dropRounding();
    map(List.of("x", "y", "z"), point -> origin.plus(turned.apply(point.minus(origin))));
    VECTORS.forEach(names -> map(names, turned));
    warnings.accept(
        "its box is turned, with its particles, so that the first vector lies along x and the"
            + " second in the xy plane");
  }

  private void map(List<String> names, UnaryOperator<Vector3> change) {
    int count = columns.values().stream().mapToInt(column -> column.length).findAny().orElse(0);
    double[] zeros = new double[count];
    if (names.stream().noneMatch(columns::containsKey)) {
      return;
    }
    double[][] from =
        names.stream().map(name -> columns.getOrDefault(name, zeros)).toArray(double[][]::new);
    double[][] to = new double[3][count];
    for (int row = 0; row < count; row++) {
      Vector3 changed = change.apply(new Vector3(from[0][row], from[1][row], from[2][row]));
      for (int axis = 0; axis < 3; axis++) {
        to[axis][row] = changed.along(axis);
      }
    }
    IntStream.range(0, 3).forEach(axis -> columns.put(names.get(axis), to[axis]));
  }

  /** Spans the same box from the other end of an edge. */
  private void reverse(int edge) {
    origin = origin.plus(vectors[edge]);
    vectors[edge] = vectors[edge].times(-1);
    columns.computeIfPresent(
        Field.image(edge).name(), (_, flags) -> Arrays.stream(flags).map(f -> 0 - f).toArray());
  }

  /** Faces that do not wrap cannot lean. The edges that leant along their axis stop wrapping. */
  private Box straighten(Box box, int axis) {
    double[] origins = IntStream.range(0, box.dimensions()).mapToDouble(box::origin).toArray();
    double[] sizes = IntStream.range(0, box.dimensions()).mapToDouble(box::size).toArray();
    double[] tilt = box.tilt();
    origins[axis] = box.lowest(axis);
    sizes[axis] = box.highest(axis) - box.lowest(axis);
    String name = Field.position(axis).name();
    StringBuilder warning =
        new StringBuilder("its box is tilted along " + name + ", which does not wrap, so it is")
            .append(" widened and made upright along ")
            .append(name);
    edges[axis] = Edge.OPEN;
    for (int edge = axis + 1; edge < box.dimensions(); edge++) {
      if (tilt[axis + edge - 1] != 0 && edges[edge] == Edge.WRAP) {
        edges[edge] = Edge.OPEN;
        columns.remove(Field.image(edge).name());
        warning.append(", and ").append(Field.position(edge).name()).append(" no longer wraps");
      }
      tilt[axis + edge - 1] = 0;
    }
    warnings.accept(warning.toString());
    return box.withTilt(tilt).withOrigin(origins).withSize(sizes);
  }
}
