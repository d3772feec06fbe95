package dev.mote.io.lammps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.io.text.TextLines;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The counts and the box with which a data file begins. */
final class DataHeader {
  private static final List<String> BOUNDS = List.of("xlo xhi", "ylo yhi", "zlo zhi");
  private static final List<String> EDGES = List.of("avec", "bvec", "cvec");
  private static final Pattern COUNT =
      Pattern.compile(
          "(atom|bond|angle|dihedral|improper)(s| types)|extra [a-z]+ per atom|ellipsoids|lines|triangles|bodies|crossterms|[pb]itorsions|pitorsion types");
  private static final Pattern NAME =
      Pattern.compile("type=([1-9]\\d{0,6}) name=((?:[\\w.*+-]|%\\p{XDigit}{2})++)");

  final LammpsBox box = new LammpsBox();
  private final TextLines lines;
  private final Map<String, Integer> counts = new HashMap<>();
  private final boolean[] bounded = new boolean[3];

  /** The names that mote has saved in comments, by type from 0. */
  final Map<Integer, String> names = new HashMap<>();

  /** The last line that speaks of the box. */
  long boxLine;

  /** If so, reading has stopped at the first section's title. */
  final boolean hasSections;

  DataHeader(TextLines lines) throws IOException {
    this.lines = lines;
    boolean begun = false;
    boolean titled = false;
    while (lines.next()) {
      String comment = lines.cutAtFirstHash();
      if (lines.words() == 0) {
        readName(comment);
      } else if (lines.number() == 1) {
        // The first line is a title, but people who write a file by hand may leave that out.
        begun = lines.words() == 2 && lines.wordIs(1, "atoms") && lines.isNumber(0) && readLine();
      } else if (lines.isNumber(0) && readLine()) {
        begun = true;
      } else if (begun && DataReader.isTitle(lines)) {
        titled = true;
        break;
      } else if (begun || lines.isNumber(0) || lines.number() > LammpsSyntax.MOST_TITLE_LINES) {
        throw lines.error(
            "expected a line of a LAMMPS header, such as '100 atoms' or '0 10 xlo xhi', not "
                + TextLines.quoted(lines.text()));
      }
    }
    hasSections = titled;
    require(counts.containsKey("atoms"), "100 atoms");
    require(count("atoms") == 0 || count("atom types") > 0, "1 atom types");
    require(bounded[0], "0 10 xlo xhi");
    require(bounded[1], "0 10 ylo yhi");
  }

  /** A comment that keeps a name which cannot be a label. */
  static String nameRemark(int type, String name) {
    return "# type=" + (type + 1) + " name=" + URLEncoder.encode(name, UTF_8);
  }

  private void readName(String comment) {
    Matcher remark = NAME.matcher(comment);
    if (remark.matches()) {
      names.put(Integer.parseInt(remark.group(1)) - 1, URLDecoder.decode(remark.group(2), UTF_8));
    }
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
    String key = LammpsSyntax.phrase(lines, numbers);
    if (numbers == 1 && COUNT.matcher(key).matches()) {
      int count = lines.count(0, "the number of " + key);
      if (key.endsWith("types") && count > LammpsSyntax.MOST_TYPES) {
        throw lines.error("there are more than " + LammpsSyntax.MOST_TYPES + " " + key);
      }
      counts.put(key, count);
      return true;
    } else if (numbers == 2 && BOUNDS.contains(key)) {
      int axis = BOUNDS.indexOf(key);
      box.readBounds(lines, axis);
      bounded[axis] = true;
      if (axis < 2 && box.length(axis) == 0) {
        throw lines.error("the box has no length between " + key.replace(" ", " and "));
      }
    } else if (numbers == 3 && EDGES.contains(key)) {
      box.readEdge(lines, EDGES.indexOf(key));
      bounded[EDGES.indexOf(key)] = true;
    } else if (numbers == 3 && key.equals("abc origin")) {
      IntStream.range(0, 3).forEach(axis -> box.move(axis, lines.finite(axis, "the origin")));
    } else if (numbers == 3 && key.equals("xy xz yz")) {
      box.tilt(IntStream.range(0, 3).mapToDouble(word -> lines.finite(word, "a tilt")).toArray());
    } else {
      return false;
    }
    boxLine = lines.number();
    return true;
  }

  int count(String what) {
    return counts.getOrDefault(what, 0);
  }

  /** Which of the counts such as "extra bond per atom" it has. */
  List<String> extras() {
    return counts.keySet().stream().filter(what -> what.startsWith("extra")).sorted().toList();
  }

  boolean hasDepth() {
    return bounded[2];
  }

  /** Whether only a style with molecules could go with this header. */
  boolean hasTopology() {
    return Stream.of(LinkSection.values()).anyMatch(section -> count(section.set()) > 0);
  }
}
