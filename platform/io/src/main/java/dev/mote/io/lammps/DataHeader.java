package dev.mote.io.lammps;

import dev.mote.io.text.TextLines;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counts and the box with which a data file begins. */
final class DataHeader {
  private static final List<String> BOUNDS = List.of("xlo xhi", "ylo yhi", "zlo zhi");
  private static final List<String> EDGES = List.of("avec", "bvec", "cvec");
  private static final Pattern COUNT =
      Pattern.compile(
          "(atom|bond|angle|dihedral|improper)(s| types)|extra [a-z]+ per atom|ellipsoids|lines|triangles|bodies|crossterms");

  final Cell cell = new Cell();
  private final TextLines lines;
  private final Map<String, Integer> counts = new HashMap<>();
  private final boolean[] bounded = new boolean[3];

  /** The comment on the first section's title, at which reading stops; null if there is none. */
  final @Nullable String firstComment;

  DataHeader(TextLines lines) throws IOException {
    this.lines = lines;
    boolean begun = false;
    String comment;
    while ((comment = Syntax.advance(lines)) != null) {
      if (lines.number() == 1) {
        // The first line is a title, but people who write a file by hand may leave that out.
        begun = lines.words() == 2 && lines.wordIs(1, "atoms") && lines.isNumber(0) && readLine();
      } else if (lines.isNumber(0) && readLine()) {
        begun = true;
      } else if (begun && DataReader.isTitle(lines)) {
        break;
      } else if (begun || lines.isNumber(0) || lines.number() > Syntax.MOST_TITLE_LINES) {
        throw lines.error(
            "expected a line of a LAMMPS header, such as '100 atoms' or '0 10 xlo xhi', not "
                + TextLines.quoted(lines.text()));
      }
    }
    firstComment = comment;
    require(counts.containsKey("atoms"), "100 atoms");
    require(count("atoms") == 0 || count("atom types") > 0, "1 atom types");
    require(bounded[0], "0 10 xlo xhi");
    require(bounded[1], "0 10 ylo yhi");
  }

  private void require(boolean found, String example) {
    if (!found) {
      throw lines.error("the header ends without a line such as '" + example + "'");
    }
  }

  private boolean readLine() {
    int numbers = 1;
    while (lines.isNumber(numbers)) {
      numbers++;
    }
    String key = Syntax.phrase(lines, numbers);
    if (numbers == 1 && COUNT.matcher(key).matches()) {
      int count = lines.count(0, "the number of " + key);
      if (key.endsWith("types") && count > Syntax.MOST_TYPES) {
        throw lines.error("there are more than " + Syntax.MOST_TYPES + " " + key);
      }
      counts.put(key, count);
    } else if (numbers == 2 && BOUNDS.contains(key)) {
      int axis = BOUNDS.indexOf(key);
      cell.readBounds(lines, axis);
      bounded[axis] = true;
      if (axis < 2 && cell.length(axis) == 0) {
        throw lines.error("the box has no length between " + key.replace(" ", " and "));
      }
    } else if (numbers == 3 && EDGES.contains(key)) {
      cell.readEdge(lines, EDGES.indexOf(key));
      bounded[EDGES.indexOf(key)] = true;
    } else if (numbers == 3 && key.equals("abc origin")) {
      IntStream.range(0, 3).forEach(axis -> cell.move(axis, lines.finite(axis, "the origin")));
    } else if (numbers == 3 && key.equals("xy xz yz")) {
      cell.tilt(IntStream.range(0, 3).mapToDouble(word -> lines.finite(word, "a tilt")).toArray());
    } else {
      return false;
    }
    return true;
  }

  int count(String what) {
    return counts.getOrDefault(what, 0);
  }

  boolean hasDepth() {
    return bounded[2];
  }

  /** Whether only a style with molecules could go with this header. */
  boolean hasTopology() {
    return Stream.of("bond", "angle", "dihedral", "improper")
        .anyMatch(what -> count(what + "s") > 0);
  }
}
