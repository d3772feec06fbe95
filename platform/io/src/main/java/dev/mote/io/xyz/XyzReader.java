package dev.mote.io.xyz;

import dev.mote.api.Field;
import dev.mote.api.Frame;
import dev.mote.api.plugin.Format;
import dev.mote.api.plugin.Source;
import dev.mote.io.text.GrowingColumn;
import dev.mote.io.text.ParticleTable;
import dev.mote.io.text.TextLines;
import dev.mote.io.xyz.XyzColumns.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads frames: a count, a comment, and a line for each particle. */
final class XyzReader implements Format.Reader {
  /** So many numbers in a row, with so many decimals, show that a program fixed their width. */
  private static final int FIXED_WIDTH = 3;

  private final Source source;
  private final TextLines lines;
  private final Set<String> warned = new HashSet<>();
  private boolean first = true;
  private int lastDecimals;
  private long rowsWithLastDecimals;

  XyzReader(Source source, TextLines lines) {
    this.source = source;
    this.lines = lines;
  }

  @Override
  public Optional<Frame> next() throws IOException {
    if (!nextContent()) {
      return Optional.empty();
    } else if (!isCount()) {
      throw lines.error("expected the number of particles, not " + TextLines.quoted(lines.text()));
    }
    int count = lines.count(0, "the number of particles");
    String claim = "line " + lines.number() + " counts " + count + " particles";
    if (!lines.next() || (count == 0 && !first && !lines.endedWithNewline())) {
      throw new EOFException(claim + ", but nothing follows");
    }
    XyzComment comment = new XyzComment(source, lines.number(), lines.text());
    Frame frame = XyzBox.around(particles(count, claim, comment), comment, this::warn);
    checkEnd(count, claim);
    first = false;
    double step = comment.numberIfAny("step").orElse(Double.NaN);
    double time = comment.numberIfAny("time").orElse(Double.NaN);
    frame = step >= 0 && step == Math.rint(step) ? frame.withStep((long) step) : frame;
    return Optional.of(Double.isFinite(time) ? frame.withTime(time) : frame);
  }

  private boolean nextContent() throws IOException {
    while (lines.next()) {
      lines.cutComment();
      if (lines.words() > 0) {
        return true;
      }
    }
    return false;
  }

  private boolean isCount() {
    return lines.isNumber(0) && (lines.words() == 1 || lines.word(1).matches("(?i)atoms(#.*)?"));
  }

  private XyzColumns layout(int count, XyzComment comment) throws IOException {
    Optional<String> properties = comment.words("Properties").map(words -> String.join("_", words));
    if (properties.isPresent()) {
      return XyzColumns.of(properties.get(), comment, this::warn);
    } else if (count == 0 || !nextContent()) {
      return XyzColumns.plain();
    }
    lines.pushBack();
    return XyzColumns.plain(lines, this::warn);
  }

  private Frame particles(int count, String claim, XyzComment comment) throws IOException {
    XyzColumns layout = layout(count, comment);
    Kind[] kinds = layout.kinds().toArray(Kind[]::new);
    GrowingColumn[] values = new GrowingColumn[kinds.length];
    Arrays.setAll(values, _ -> new GrowingColumn());
    ParticleTable table = new ParticleTable(source, this::warn);
    for (int row = 0; row < count; row++) {
      if (!nextContent()) {
        throw new EOFException(claim + ", but there are " + row);
      } else if (lines.words() != kinds.length) {
        throw lines.error(
            "expected %d values for particle %d of %d, not %d"
                .formatted(kinds.length, row + 1, count, lines.words()));
      }
      table.addRow(lines.number());
      for (int word = 0; word < kinds.length; word++) {
        switch (kinds[word]) {
          case NUMBER -> values[word].add(lines.decimal(word, layout.names().get(word)));
          case TRUTH -> values[word].add(truth(word, layout.names().get(word)));
          case SPECIES -> table.addSpecies(lines.word(word));
          case ATOMIC_NUMBER -> table.addSpecies(element(word));
          case SKIPPED -> {}
        }
      }
      int decimals = lines.decimals(kinds.length - 1);
      rowsWithLastDecimals = decimals == lastDecimals ? rowsWithLastDecimals + 1 : 1;
      lastDecimals = decimals;
    }
    Map<String, double[]> columns = new LinkedHashMap<>();
    for (int word = 0; word < kinds.length; word++) {
      if (kinds[word] == Kind.NUMBER || kinds[word] == Kind.TRUTH) {
        columns.put(layout.names().get(word), values[word].toArray());
      }
    }
    divideMomenta(columns);
    return table.frame(columns, ChemicalElements.NONE);
  }

  private double truth(int word, String name) {
    double value = XyzBox.truth(lines.word(word));
    if (Double.isNaN(value)) {
      throw lines.error(name + " must be T or F, not " + TextLines.quoted(lines.word(word)));
    }
    return value;
  }

  private String element(int word) {
    long number = lines.whole(word, "Z");
    if (number < 0 || number >= ChemicalElements.SYMBOLS.size()) {
      throw lines.error("no element has the atomic number " + number);
    }
    return ChemicalElements.SYMBOLS.get((int) number);
  }

  /** ASE saves momenta in place of velocities, and masses only if they are not its own. */
  private void divideMomenta(Map<String, double[]> columns) {
    if (!columns.containsKey("momenta_3") || columns.containsKey(Field.VX.name())) {
      return;
    }
    double[] masses = columns.get(Field.MASS.name());
    if (masses == null) {
      warn("it has momenta but no masses, so velocities are 0; see the fields momenta_1 to _3");
      return;
    }
    for (int axis = 0; axis < 3; axis++) {
      double[] values = columns.remove("momenta_" + (axis + 1));
      if (values != null) {
        // A mass that is not above 0 is refused later, by its own name.
        Arrays.setAll(values, row -> masses[row] > 0 ? values[row] / masses[row] : 0);
        columns.put(Field.velocity(axis).name(), values);
      }
    }
  }

  /** Looks out for a last number that lost digits, and for a count that is too small. */
  private void checkEnd(int count, String claim) throws IOException {
    if (!lines.endedWithNewline()) {
      if (lastDecimals >= FIXED_WIDTH && rowsWithLastDecimals >= Math.max(count, FIXED_WIDTH)) {
        return;
      } else if (!first) {
        throw new EOFException();
      }
      warn("line " + lines.number() + " has no newline, so its last value may be cut off");
      return;
    }
    try {
      if (!nextContent()) {
        return;
      }
    } catch (EOFException cutAfterThisFrame) {
      return; // Reading the next frame meets it again.
    }
    if (!isCount()) {
      throw lines.error(claim + ", but after them comes " + TextLines.quoted(lines.text()));
    }
    lines.pushBack();
  }

  /** Once for the file, and not for each frame. */
  private void warn(String message) {
    if (warned.add(message)) {
      source.warn(message);
    }
  }
}
