package dev.mote.io.lammps;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Frame;
import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.io.text.BoxVectors;
import dev.mote.io.text.TextLines;
import dev.mote.render.Vector3;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A box as LAMMPS files give it: bounds and tilts, or a corner and three edge vectors. All
 * conversion to and from {@link Box} is here.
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

  /** Whether it was given as vectors, which may point anywhere. */
  private boolean general;

  /** Whether it was given tilts, even if they are 0. */
  private boolean triclinic;

  static LammpsBox of(Box box) {
    LammpsBox converted = new LammpsBox();
    for (int axis = 0; axis < box.dimensions(); axis++) {
      converted.low[axis] = box.origin(axis);
      converted.high[axis] = box.max(axis);
      converted.edges[axis] = box.edge(axis);
    }
    if (box.isTilted()) {
      converted.tilt(new double[] {box.xy(), box.xz(), box.yz()});
    }
    return converted;
  }

  /** A dump gives the bounds of the upright box around a tilted one, each with one tilt. */
  void writeDumpItem(WordWriter out) throws IOException {
    out.word(triclinic ? "ITEM: BOX BOUNDS xy xz yz" : "ITEM: BOX BOUNDS");
    for (Edge edge : edges) {
      out.word(edge == Edge.WRAP ? "pp" : edge == Edge.WALL ? "ff" : "ss");
    }
    out.end();
    double[] tilts = {lean[1][0], lean[2][0], lean[2][1]};
    for (int axis = 0; axis < 3; axis++) {
      out.number(low[axis] + overhang(axis, -1)).number(high[axis] + overhang(axis, 1));
      (triclinic ? out.number(tilts[axis]) : out).end();
    }
  }

  /**
   * Widens the bounds where LAMMPS would wrap or lose a particle: outside, or on the upper face.
   *
   * @param withTilts whether to write the tilts even if they are 0
   */
  void writeDataBounds(WordWriter out, World world, boolean withTilts) throws IOException {
    Box box = world.box();
    for (int axis = 0; axis < 3; axis++) {
      // An axis that leans wraps, so it holds every particle.
      int count = box.leans(axis) ? 0 : (int) world.count();
      var spread = Arrays.stream(world.peek(Field.position(axis)), 0, count).summaryStatistics();
      double margin = Math.max(DataWriter.DEFAULT_RADIUS, Math.ulp(spread.getMax()));
      out.number(
              spread.getMin() < low[axis] ? spread.getMin() - DataWriter.DEFAULT_RADIUS : low[axis])
          .number(spread.getMax() >= high[axis] ? spread.getMax() + margin : high[axis])
          .line("%1$slo %1$shi".formatted(LammpsSyntax.AXES.get(axis)));
    }
    if (triclinic || withTilts) {
      out.number(box.xy()).number(box.xz()).number(box.yz()).line("xy xz yz");
    }
    if (Math.max(Math.abs(box.xy()), Math.abs(box.xz())) / length(0) > 0.5
        || Math.abs(box.yz()) / length(1) > 0.5) {
      world.warn(
          "a saved tilt is more than half the box, which older versions of LAMMPS read only after"
              + " 'box tilt large'");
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
    general = true;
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
    triclinic = true;
  }

  boolean isTriclinic() {
    return triclinic || general;
  }

  /** Recovers a tilted box's own bounds from those of a dump. */
  void shrinkByTilt() {
    for (int axis = 0; axis < 3; axis++) {
      low[axis] = simplestDifference(low[axis], overhang(axis, -1));
      high[axis] = simplestDifference(high[axis], overhang(axis, 1));
    }
  }

  private double overhang(int axis, int side) {
    return Arrays.stream(lean).mapToDouble(edge -> edge[axis]).filter(by -> by * side > 0).sum();
  }

  double length(int axis) {
    return high[axis] - low[axis];
  }

  private Vector3 vector(int edge, double length) {
    return Vector3.of(lean[edge]).plus(Vector3.onAxis(edge, length));
  }

  /** Its dot product with a shift is the number of one edge's vectors in that shift. */
  Vector3 reciprocal(int edge) {
    Vector3[] all = new Vector3[3];
    // A box that has shrunk to a plane has no length across it.
    Arrays.setAll(all, each -> vector(each, length(each) == 0 && !general ? 1 : length(each)));
    Vector3 normal = all[(edge + 1) % 3].cross(all[(edge + 2) % 3]);
    return normal.times(1 / normal.dot(all[edge]));
  }

  /** One coordinate of a point that is given in fractions of the edges. */
  double unscaled(int axis, double[] fractions) {
    double coordinate = low[axis] + fractions[axis] * length(axis);
    for (int edge = 0; edge < 3; edge++) {
      coordinate += fractions[edge] * lean[edge][axis];
    }
    return coordinate;
  }

  /** The columns in this box. */
  Frame frame(Map<String, double[]> columns, Consumer<String> warnings) {
    int dimensions = isFlat(columns) ? 2 : 3;
    double[] origin = new double[3];
    Vector3[] vectors = {Vector3.onAxis(0, 1), Vector3.onAxis(1, 1), Vector3.onAxis(2, 1)};
    for (int axis = 0; axis < dimensions; axis++) {
      boolean leans = general && Vector3.of(lean[axis]).length() > 0;
      double margin = length(axis) == 0 && !leans && edges[axis] != Edge.WRAP ? HALF_DEPTH : 0;
      origin[axis] = low[axis] - margin;
      double length = simplestDifference(high[axis] + margin, origin[axis]);
      if (!(general && (leans || length < 0))) {
        Require.positive("the box's length along " + LammpsSyntax.AXES.get(axis), length);
      }
      vectors[axis] =
          vector(axis, origin[axis] + length < high[axis] + margin ? Math.nextUp(length) : length);
    }
    return new BoxVectors(Vector3.of(origin), vectors, edges, warnings).frame(columns, dimensions);
  }

  /** Only a thin box makes it sure that a system in the plane z = 0 is 2D. */
  private boolean isFlat(Map<String, double[]> columns) {
    boolean thin = low[2] <= 0 && low[2] == -high[2] && high[2] <= HALF_DEPTH;
    boolean level = lean[0][2] == 0 && lean[1][2] == 0;
    return !columns.containsKey("z") || (thin && level && PlanarCheck.isInPlane(columns));
  }

  static boolean isZero(double @Nullable [] column) {
    return column == null || Arrays.stream(column).allMatch(value -> value == 0);
  }

  /** Several numbers may add up to a sum exactly; the shortest is the one that was meant. */
  private static double simplestDifference(double sum, double part) {
    double difference = sum - part;
    for (int digits = 1; digits < MOST_DIGITS && Double.isFinite(difference); digits++) {
      double rounded = new BigDecimal(difference).round(new MathContext(digits)).doubleValue();
      if (part + rounded == sum) {
        return rounded;
      }
    }
    return difference;
  }
}
