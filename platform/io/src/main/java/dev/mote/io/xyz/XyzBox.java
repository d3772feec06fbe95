package dev.mote.io.xyz;

import static java.util.stream.Collectors.joining;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Frame;
import dev.mote.api.MoteException;
import dev.mote.io.text.BoxVectors;
import dev.mote.io.text.Decimals;
import dev.mote.io.text.TextLines;
import dev.mote.render.Vector3;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A box as the keys of a comment line. {@code Lattice}, {@code Origin} and {@code pbc} are shared
 * with other programs; {@code edges} and {@code dimensions} are mote's, for walls and 2D.
 */
final class XyzBox {
  private XyzBox() {}

  /** A 2D box gets a thickness of 1 about z = 0. */
  static String keys(Box box) {
    int dimensions = box.dimensions();
    IntFunction<Edge> edge = axis -> axis < dimensions ? box.edge(axis) : Edge.OPEN;
    double height = dimensions == 3 ? box.size(2) : 1;
    double[] lattice = {box.size(0), 0, 0, box.xy(), box.size(1), 0, box.xz(), box.yz(), height};
    boolean walls = IntStream.range(0, 3).anyMatch(axis -> edge.apply(axis) == Edge.WALL);
    return pair("Lattice", 9, index -> Decimals.text(lattice[index]))
        + pair(" Origin", 3, axis -> axis < dimensions ? Decimals.text(box.origin(axis)) : "-0.5")
        + pair(" pbc", 3, axis -> edge.apply(axis) == Edge.WRAP ? "T" : "F")
        + (walls ? pair(" edges", 3, axis -> edge.apply(axis).word()) : "")
        + (dimensions == 2 ? " dimensions=2" : "");
  }

  private static String pair(String key, int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(joining(" ", key + "=\"", "\""));
  }

  /** The frame with the comment's box, if it has one. */
  static Frame around(Frame frame, XyzComment comment, Consumer<String> warnings) {
    double[] lattice = comment.lattice(warnings).orElse(null);
    if (lattice == null) {
      return frame;
    }
    // Others write dimensions=2 of a sheet that has a thickness.
    double[] z = frame.columns().get(Field.Z.name());
    boolean flat =
        z == null
            || (comment.numberIfAny("dimensions").orElse(3) == 2
                && Arrays.stream(z).allMatch(value -> value == z[0]));
    Vector3 origin = Vector3.of(comment.origin().orElse(new double[3]));
    Vector3[] vectors = new Vector3[3];
    Arrays.setAll(vectors, edge -> Vector3.of(Arrays.copyOfRange(lattice, 3 * edge, 3 * edge + 3)));
    BoxVectors box = new BoxVectors(origin, vectors, edges(comment), warnings);
    try {
      return box.frame(frame.columns(), flat ? 2 : 3).withSpecies(frame.species());
    } catch (MoteException refusal) {
      throw comment.error("the box is unusable: " + refusal.getMessage());
    }
  }

  private static Edge[] edges(XyzComment comment) {
    List<String> flags = comment.words("pbc").orElse(List.of("T"));
    if (flags.size() != 1 && flags.size() != 3) {
      throw comment.error("pbc needs 3 values, not " + flags.size());
    }
    List<String> words = comment.words("edges").orElse(List.of());
    Edge[] edges = new Edge[3];
    for (int axis = 0; axis < 3; axis++) {
      String flag = flags.get(axis % flags.size());
      double periodic = truth(flag);
      if (Double.isNaN(periodic)) {
        throw comment.error("pbc must hold T or F, not " + TextLines.quoted(flag));
      }
      boolean wall = axis < words.size() && words.get(axis).equalsIgnoreCase(Edge.WALL.word());
      edges[axis] = periodic == 1 ? Edge.WRAP : wall ? Edge.WALL : Edge.OPEN;
    }
    return edges;
  }

  /** 1 for true, 0 for false, and NaN for any other word. */
  static double truth(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "t", "true", ".true.", "1" -> 1;
      case "f", "false", ".false.", "0" -> 0;
      default -> Double.NaN;
    };
  }
}
