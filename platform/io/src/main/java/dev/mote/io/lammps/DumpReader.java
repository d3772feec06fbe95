package dev.mote.io.lammps;

import dev.mote.api.Edge;
import dev.mote.api.Frame;
import dev.mote.api.MoteException;
import dev.mote.api.plugin.Format;
import dev.mote.api.plugin.Source;
import dev.mote.io.text.TextLines;
import java.io.EOFException;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a dump's frames: the items that describe each, and then its atoms. */
final class DumpReader implements Format.Reader {
  private static final Pattern BOUNDARY = Pattern.compile("pp|[fsm]{2}");

  private final Source source;
  private final TextLines lines;
  private final Set<String> warned = new HashSet<>();

  /** Kept from frame to frame, so that a name has one type however the atoms are shuffled. */
  private final Map<String, Integer> typesByName = new LinkedHashMap<>();

  private boolean started;

  /** What the items above a frame's atoms have said. */
  private static final class Heading {

    final Set<String> items = new HashSet<>();
    @Nullable LammpsBox box;
    int count = -1;
    OptionalLong step = OptionalLong.empty();
    OptionalDouble time = OptionalDouble.empty();
  }

  DumpReader(Source source, TextLines lines) {
    this.source = source;
    this.lines = lines;
  }

  @Override
  public Optional<Frame> next() throws IOException {
    if (LammpsSyntax.advance(lines) == null) {
      return Optional.empty();
    }
    while (!started && !atItem()) {
      if (lines.number() > LammpsSyntax.MOST_TITLE_LINES || LammpsSyntax.advance(lines) == null) {
        throw source.error(1, "this is not a LAMMPS dump, which begins with 'ITEM: TIMESTEP'");
      }
    }
    started = true;
    Heading heading = new Heading();
    while (!(atItem() && lines.wordIs(1, "ATOMS"))) {
      readItem(heading);
      advance();
    }
    Frame frame = readAtoms(heading);
    frame = heading.step.isPresent() ? frame.withStep(heading.step.getAsLong()) : frame;
    return Optional.of(
        heading.time.isPresent() ? frame.withTime(heading.time.getAsDouble()) : frame);
  }

  private boolean atItem() {
    return lines.wordIs(0, "ITEM:");
  }

  private void advance() throws IOException {
    if (LammpsSyntax.advance(lines) == null) {
      throw new EOFException();
    }
  }

  private void readItem(Heading heading) throws IOException {
    if (!atItem()) {
      throw lines.error("expected 'ITEM:', not " + TextLines.quoted(lines.text()));
    }
    String item = LammpsSyntax.phrase(lines, 1);
    if (!heading.items.add(item)) {
      throw lines.error(TextLines.quoted(lines.text()) + " comes again before 'ITEM: ATOMS'");
    }
    switch (item) {
      case "timestep" -> heading.step = OptionalLong.of(value("the step").whole(0, "the step"));
      case "time" -> heading.time = OptionalDouble.of(value("the time").finite(0, "the time"));
      case "units" -> value("the units");
      case "number of atoms" -> heading.count = value("the count").count(0, "the number of atoms");
      case "number of entries" -> throw lines.error("this is a 'dump local', which has no atoms");
      default -> {
        if (item.startsWith("box bounds")) {
          readBox(heading);
        } else {
          skipItem(heading);
        }
      }
    }
  }

  private TextLines value(String what) throws IOException {
    advance();
    LammpsSyntax.requireWords(lines, 1, what);
    return lines;
  }

  private void skipItem(Heading heading) throws IOException {
    if (heading.items.size() > LammpsSyntax.MOST_TITLE_LINES) {
      throw lines.error("too many items come before 'ITEM: ATOMS'");
    }
    String item = TextLines.quoted(lines.text());
    do {
      advance();
    } while (!atItem());
    lines.pushBack();
    if (warned.add("ITEM")) {
      source.warn("skipped " + item + " and any other item that mote has no use for");
    }
  }

  private void readBox(Heading heading) throws IOException {
    String flags = LammpsSyntax.phrase(lines, 3);
    boolean tilted = flags.startsWith("xy xz yz");
    boolean general = flags.startsWith("abc origin");
    LammpsBox box = new LammpsBox();
    readEdges(3 + (tilted ? 3 : general ? 2 : 0), box.edges);
    double[] tilts = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      advance();
      if (general) {
        LammpsSyntax.requireWords(lines, 4, "an edge and its origin");
        box.readEdge(lines, axis);
        box.move(axis, lines.finite(3, "the origin"));
      } else {
        LammpsSyntax.requireWords(lines, tilted ? 3 : 2, tilted ? "lo hi tilt" : "lo hi");
        box.readBounds(lines, axis);
        tilts[axis] = tilted ? lines.finite(2, "the tilt") : 0;
      }
    }
    if (tilted) {
      box.tilt(tilts);
      box.shrinkByTilt();
    }
    heading.box = box;
  }

  /** Old dumps have no flags, and LAMMPS is periodic by default. */
  private void readEdges(int firstWord, Edge[] edges) {
    for (int axis = 0; axis < 3 && lines.words() > firstWord; axis++) {
      String flag = lines.word(firstWord + axis).toLowerCase(Locale.ROOT);
      if (!BOUNDARY.matcher(flag).matches()) {
        throw lines.error("a boundary is pp, or two of f, s and m, not " + TextLines.quoted(flag));
      }
      edges[axis] = flag.equals("pp") ? Edge.WRAP : flag.equals("ff") ? Edge.WALL : Edge.OPEN;
    }
  }

  private Frame readAtoms(Heading heading) throws IOException {
    LammpsBox box = heading.box;
    if (box == null || heading.count < 0) {
      String missing = box == null ? "BOX BOUNDS" : "NUMBER OF ATOMS";
      throw lines.error("'ITEM: " + missing + "' must come before the atoms");
    }
    long line = lines.number();
    DumpAtoms atoms = new DumpAtoms(lines, typesByName);
    for (int row = 0; row < heading.count; row++) {
      if (LammpsSyntax.advance(lines) == null) {
        throw new EOFException("it has " + row + " of " + heading.count + " atoms");
      } else if (atItem()) {
        throw lines.error("the frame ends after " + row + " of its " + heading.count + " atoms");
      }
      atoms.readRow();
    }
    requireEnd(heading.count);
    Map<String, double[]> columns = atoms.columns(box, source);
    try {
      return box.frame(columns, this::warnOnce).withSpecies(atoms.species());
    } catch (MoteException badBox) {
      throw source.error(line - 1, String.valueOf(badBox.getMessage()));
    }
  }

  /** Looks ahead, since a count that is too small would else lose atoms unnoticed. */
  private void requireEnd(int count) throws IOException {
    LammpsSyntax.warnIfUnended(lines, source);
    try {
      if (LammpsSyntax.advance(lines) == null) {
        return;
      }
    } catch (EOFException cutLater) {
      // This frame is whole, and reading the next one will meet the cut again.
      return;
    }
    if (!atItem() && (lines.endedWithNewline() || lines.words() > 1)) {
      throw lines.error(
          "expected 'ITEM:' after the frame's "
              + count
              + " atoms, not "
              + TextLines.quoted(lines.text()));
    }
    lines.pushBack();
  }

  private void warnOnce(String warning) {
    if (warned.add(warning)) {
      source.warn(warning);
    }
  }
}
