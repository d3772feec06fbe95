package dev.mote.io.mesh;

import dev.mote.io.mesh.MeshBuilder.Vertex;
import dev.mote.io.text.Decimals;
import dev.mote.io.text.TextLines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Reads the vertices and faces of a Wavefront OBJ file. All its objects and groups are one mesh.
 */
final class ObjReader {
  private static final int MOST_VERTICES = 3 * MeshBuilder.MOST_TRIANGLES;

  /** The statements that describe no surface: textures, groups, materials, points and curves. */
  private static final Set<String> IGNORED =
      Set.of(
          ("vt vn vp vc vw g o s mg usemtl mtllib usemap maplib lod bevel c_interp d_interp"
                  + " shadow_obj trace_obj ctech stech p l cstype deg bmat step curv curv2 parm end")
              .split(" "));

  private final TextLines lines;
  private final MeshBuilder mesh;
  private final List<Vertex> vertices = new ArrayList<>();
  private final BitSet used = new BitSet();

  /** The present statement, which may run over several lines. */
  private final List<String> words = new ArrayList<>();

  ObjReader(TextLines lines, MeshBuilder mesh) {
    this.lines = lines;
    this.mesh = mesh;
  }

  void read() throws IOException {
    boolean mayBeCut = false;
    while (nextStatement()) {
      String keyword = words.getFirst().toLowerCase(Locale.ROOT);
      mayBeCut = !lines.endedWithNewline();
      switch (keyword) {
        case "v" -> vertex();
        case "f", "fo" -> face();
        case "surf" ->
            throw lines.error("a curved surface cannot be read; export the model as polygons");
        default -> {
          if (!IGNORED.contains(keyword)) {
            throw lines.error(TextLines.quoted(words.getFirst()) + " is not a statement of OBJ");
          }
        }
      }
    }
    // The format has no count and no end mark, so these two signs are all that a cut leaves.
    if (mayBeCut && used.cardinality() < vertices.size()) {
      throw lines.error(
          "the file seems to be cut off, since it stops within a line and no face uses vertex "
              + (used.nextClearBit(0) + 1)
              + "; if it is whole, end this line");
    }
  }

  private boolean nextStatement() throws IOException {
    words.clear();
    boolean continued = false;
    while ((continued || words.isEmpty()) && lines.next()) {
      lines.cutAtFirstHash();
      for (int word = 0; word < lines.words(); word++) {
        words.add(lines.word(word));
      }
      continued = lines.words() > 0 && words.getLast().endsWith("\\");
      if (continued) {
        String last = words.removeLast();
        if (last.length() > 1) {
          words.add(last.substring(0, last.length() - 1));
        }
        if (words.size() > MOST_VERTICES) {
          throw lines.error("a statement may have at most " + MOST_VERTICES + " values");
        }
      }
    }
    if (continued) {
      throw lines.error("the file is cut off: its last line ends in a backslash");
    }
    return !words.isEmpty();
  }

  /** A weight or a colour may follow the coordinates. */
  private void vertex() {
    if (words.size() < 4) {
      throw lines.error("a vertex needs 3 coordinates, but this one has " + (words.size() - 1));
    }
    if (vertices.size() == MOST_VERTICES) {
      throw lines.error("a mesh may have at most " + MOST_VERTICES + " vertices");
    }
    double[] numbers = words.stream().skip(1).mapToDouble(this::number).toArray();
    vertices.add(new Vertex(numbers[0], numbers[1], numbers[2]));
  }

  private double number(String word) {
    double number = Decimals.parse(word).orElse(Double.NaN);
    if (!Double.isFinite(number)) {
      throw lines.error("a vertex must have finite numbers, not " + TextLines.quoted(word));
    }
    return number;
  }

  private void face() {
    int count = words.size() - 1;
    if (count < 3 || count > MeshBuilder.MOST_CORNERS) {
      throw lines.error(
          "a face needs 3 to " + MeshBuilder.MOST_CORNERS + " corners, but this one has " + count);
    }
    mesh.add(words.stream().skip(1).map(this::corner).toList());
  }

  /**
   * Reads v, v/vt, v//vn or v/vt/vn. Vertices count from 1, or back from the latest, which is -1.
   */
  private Vertex corner(String word) {
    int slash = word.indexOf('/');
    double number = Decimals.parse(slash < 0 ? word : word.substring(0, slash)).orElse(Double.NaN);
    if (number != Math.rint(number)) {
      throw lines.error("a corner must be a vertex's number, not " + TextLines.quoted(word));
    }
    if (number == 0 || Math.abs(number) > vertices.size()) {
      throw lines.error(
          "there is no vertex %s: vertices count from 1, and %d come before this line"
              .formatted(Decimals.text(number), vertices.size()));
    }
    int index = (int) (number > 0 ? number - 1 : vertices.size() + number);
    used.set(index);
    return vertices.get(index);
  }
}
