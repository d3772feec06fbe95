package dev.mote.io.lammps;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Frame;
import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.io.text.TextLines;
import dev.mote.io.text.TiltTolerance;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A box as LAMMPS files give it: a corner and three edge vectors. All conversion to and from {@link
 * Box} is here.
 */
final class LammpsBox {
  /** Half the depth that LAMMPS gives a 2D box by default. */
  private static final double HALF_DEPTH = 0.5;

  private static final int MOST_DIGITS = 17;

  private final double[] low = {0, 0, -HALF_DEPTH};
  private final double[] high = {0, 0, HALF_DEPTH};

  /** By edge and axis: how far an edge leans along the other axes. */
  private final double[][] lean = new double[3][3];

  /** LAMMPS is periodic by default, and needs z to be periodic in 2D. */
  final Edge[] edges = {Edge.WRAP, Edge.WRAP, Edge.WRAP};

  static LammpsBox of(Box box) {
    LammpsBox converted = new LammpsBox();
    for (int axis = 0; axis < box.dimensions(); axis++) {
      converted.low[axis] = box.origin(axis);
      converted.high[axis] = box.max(axis);
      converted.edges[axis] = box.edge(axis);
    }
    return converted;
  }

  void writeDumpItem(WordWriter out) throws IOException {
    out.word("ITEM: BOX BOUNDS");
    for (Edge edge : edges) {
      out.word(edge == Edge.WRAP ? "pp" : edge == Edge.WALL ? "ff" : "ss");
    }
    out.end();
    for (int axis = 0; axis < 3; axis++) {
      out.number(low[axis]).number(high[axis]).end();
    }
  }

  /**
   * Widens the bounds where LAMMPS would wrap or lose a particle: outside, or on the upper face.
   */
  void writeDataBounds(WordWriter out, World world) throws IOException {
    for (int axis = 0; axis < 3; axis++) {
      var spread =
          Arrays.stream(world.peek(Field.position(axis)), 0, (int) world.count())
              .summaryStatistics();
      double margin = Math.max(DataWriter.DEFAULT_RADIUS, Math.ulp(spread.getMax()));
      out.number(
              spread.getMin() < low[axis] ? spread.getMin() - DataWriter.DEFAULT_RADIUS : low[axis])
          .number(spread.getMax() >= high[axis] ? spread.getMax() + margin : high[axis])
          .line("%1$slo %1$shi".formatted(LammpsSyntax.AXES.get(axis)));
    }
  }

  /** Reads the two faces of an axis from the start of a line. */
  void readBounds(TextLines lines, int axis) {
    String name = LammpsSyntax.AXES.get(axis);
    low[axis] = lines.finite(0, name + "lo");
    high[axis] = lines.finite(1, name + "hi");
    if (high[axis] < low[axis]) {
      throw lines.error(name + "hi must not be below " + name + "lo");
    }
  }

  /** Reads an edge vector from the start of a line. Its corner is set after, by {@link #move}. */
  void readEdge(TextLines lines, int edge) {
    for (int axis = 0; axis < 3; axis++) {
      lean[edge][axis] = lines.finite(axis, "an edge of the box");
    }
    high[edge] = low[edge] + lean[edge][edge];
    lean[edge][edge] = 0;
  }

  void move(int axis, double origin) {
    high[axis] = origin + (high[axis] - low[axis]);
    low[axis] = origin;
  }

  /** Takes the tilt factors xy, xz and yz. */
  void tilt(double[] factors) {
    lean[1][0] = factors[0];
    lean[2][0] = factors[1];
    lean[2][1] = factors[2];
  }

  /** A dump gives the bounds of the upright box around a tilted one; this recovers its own. */
  void shrinkByTilt() {
    for (int axis = 0; axis < 3; axis++) {
      low[axis] -= overhang(axis, -1);
      high[axis] -= overhang(axis, 1);
    }
  }

  private double overhang(int axis, int side) {
    return Arrays.stream(lean).mapToDouble(edge -> edge[axis]).filter(by -> by * side > 0).sum();
  }

  private void dropRoundingTilts() {
    for (int edge = 0; edge < 3; edge++) {
      for (int axis = 0; axis < 3; axis++) {
        if (TiltTolerance.isRounding(lean[edge][axis], length(edge))) {
          lean[edge][axis] = 0;
        }
      }
    }
  }

  private boolean isTilted() {
    return Arrays.stream(lean).flatMapToDouble(Arrays::stream).anyMatch(by -> by != 0);
  }

  double length(int axis) {
    return high[axis] - low[axis];
  }

  /** The image flag that leads from a wrapped coordinate to an unwrapped one. */
  double imageFlag(int axis, double wrapped, double unwrapped) {
    return Math.rint((unwrapped - wrapped) / length(axis));
  }

  /** One coordinate of a point that is given in fractions of the edges. */
  double unscaled(int axis, double[] fractions) {
    double coordinate = low[axis] + fractions[axis] * length(axis);
    for (int edge = 0; edge < 3; edge++) {
      coordinate += fractions[edge] * lean[edge][axis];
    }
    return coordinate;
  }

  /**
   * The columns in this box. A tilted box becomes an open one around it, where image flags would
   * have no meaning.
   */
  Frame frame(Map<String, double[]> columns, Consumer<String> warnings) {
    dropRoundingTilts();
    int dimensions = isFlat(columns) ? 2 : 3;
    double[] origin = new double[dimensions];
    double[] size = new double[dimensions];
    for (int axis = 0; axis < dimensions; axis++) {
      double from = Math.min(low[axis], high[axis]) + overhang(axis, -1);
      double to = Math.max(low[axis], high[axis]) + overhang(axis, 1);
      double margin = from == to && edges[axis] != Edge.WRAP ? HALF_DEPTH : 0;
      origin[axis] = from - margin;
      size[axis] = simplestSize(origin[axis], to + margin, LammpsSyntax.AXES.get(axis));
    }
    Box box = Box.of(size).withOrigin(origin);
    if (!isTilted()) {
      return Frame.of(columns).withBox(box.withEdges(Arrays.copyOf(edges, dimensions)));
    }
    warnings.accept(
        "its box is tilted, which mote's cannot be: the positions are kept as they are, in an open"
            + " box, without image flags");
    IntStream.range(0, 3).forEach(axis -> columns.remove(Field.image(axis).name()));
    return Frame.of(columns).withBox(box);
  }

  /** Only a thin box makes it sure that a system in the plane z = 0 is 2D. */
  private boolean isFlat(Map<String, double[]> columns) {
    boolean thin = low[2] <= 0 && low[2] == -high[2] && high[2] <= HALF_DEPTH;
    return !columns.containsKey("z") || (thin && PlanarCheck.isInPlane(columns));
  }

  static boolean isZero(double @Nullable [] column) {
    return column == null || Arrays.stream(column).allMatch(value -> value == 0);
  }

  /** Several sizes may reach the upper face exactly; the shortest is the one that was meant. */
  private static double simplestSize(double from, double to, String axis) {
    double size = Require.positive("the box's length along " + axis, to - from);
    for (int digits = 1; digits < MOST_DIGITS; digits++) {
      double rounded = new BigDecimal(size).round(new MathContext(digits)).doubleValue();
      if (from + rounded == to) {
        return rounded;
      }
    }
    return from + size < to ? Math.nextUp(size) : size;
  }
}
