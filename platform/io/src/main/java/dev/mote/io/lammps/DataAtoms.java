package dev.mote.io.lammps;

import dev.mote.api.Field;
import dev.mote.api.Require;
import dev.mote.api.plugin.Source;
import dev.mote.io.text.Decimals;
import dev.mote.io.text.GrowingColumn;
import dev.mote.io.text.TextLines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A data file's Atoms section. Files need not name their style, so the rows are kept as plain
 * numbers while the styles that do not fit them drop out.
 */
final class DataAtoms {
  /** In a comment: the mass where no density gives it to the last bit. */
  static final String EXACT_MASS = "mass=";

  private static final int FLAGS = 3;

  private final TextLines lines;
  private final TypeTable types;
  private final long titleLine;
  private final List<AtomStyle> styles;
  private final List<GrowingColumn> values = new ArrayList<>();
  private final GrowingColumn rowLines = new GrowingColumn();
  private final Map<Long, Double> exactMasses = new HashMap<>();
  private final boolean guessed;
  private double[] row = {};

  /** Starts at the section's title, whose comment it takes. */
  DataAtoms(TextLines lines, TypeTable types, String comment) {
    this.lines = lines;
    this.types = types;
    titleLine = lines.number();
    styles = new ArrayList<>(AtomStyle.allowedBy(comment, lines));
    guessed = styles.size() > 1;
  }

  void readRow(String comment) {
    if (values.isEmpty()) {
      begin();
    }
    LammpsSyntax.requireWords(lines, row.length, "as for the first atom");
    long id = LammpsSyntax.id(lines, 0);
    row[0] = (double) id;
    int labelColumn = -1;
    for (int column = 1; column < row.length; column++) {
      int labelled = column <= 2 ? types.labelled(column) : -1;
      labelColumn = labelled >= 0 ? column : labelColumn;
      row[column] = labelled >= 0 ? labelled + 1 : lines.finite(column, nameOf(column));
    }
    for (int index = styles.size() - 1; index >= 0; index--) {
      String misfit = misfit(styles.get(index), labelColumn);
      if (misfit != null) {
        AtomStyle style = styles.remove(index);
        if (styles.isEmpty()) {
          throw lines.error(misfit + " (in the style " + style.name() + ")");
        }
      }
    }
    for (int column = 0; column < row.length; column++) {
      values.get(column).add(row[column]);
    }
    rowLines.add((double) lines.number());
    if (comment.startsWith(EXACT_MASS)) {
      Decimals.parse(comment.substring(EXACT_MASS.length()))
          .ifPresent(mass -> exactMasses.put(id, mass));
    }
  }

  private void begin() {
    int width = lines.words();
    String expected =
        styles.size() > 1
            ? "no atom style that mote reads has " + width + " values in a row"
            : "the style %s has the values '%s' and perhaps 3 image flags, but the line has %d"
                .formatted(
                    styles.getFirst().name(), String.join(" ", styles.getFirst().columns()), width);
    styles.removeIf(
        style -> width != style.columns().size() && width != style.columns().size() + FLAGS);
    if (styles.isEmpty()) {
      throw lines.error(expected);
    }
    row = new double[width];
    Stream.generate(GrowingColumn::new).limit(width).forEach(values::add);
  }

  private String nameOf(int column) {
    List<String> names = styles.getFirst().columns();
    return column >= names.size()
        ? "an image flag"
        : styles.size() == 1 ? names.get(column) : "a value";
  }

  /** Why the present row is not of this style, or null if it may be. */
  private @Nullable String misfit(AtomStyle style, int labelColumn) {
    List<String> names = style.columns();
    if (labelColumn >= 0 && !names.get(labelColumn).equals("type")) {
      return names.get(labelColumn) + " must be a number, not a label";
    }
    for (int column = 1; column < row.length; column++) {
      double value = row[column];
      boolean whole = value == Math.rint(value);
      String name = column < names.size() ? names.get(column) : "an image flag";
      String expected =
          switch (name) {
            case "type" ->
                whole && value >= 1 && value <= types.count() ? null : "from 1 to " + types.count();
            case "mol", "an image flag" -> whole ? null : "a whole number";
            case "diameter" -> value >= 0 ? null : "0 or more";
            case "density" -> value > 0 ? null : "above 0";
            default -> null;
          };
      if (expected != null) {
        return name + " must be " + expected + ", not " + Require.text(value);
      }
    }
    return null;
  }

  /** Narrows the styles by what the rest of the file shows, if any is left by that. */
  void prefer(Predicate<AtomStyle> likely) {
    if (styles.stream().anyMatch(likely)) {
      styles.removeIf(likely.negate());
    }
  }

  /** LAMMPS has links only in styles with molecules, so any other that fits may do so by chance. */
  void warnIfUnlinkable(Source source) {
    AtomStyle style = styles.getFirst();
    if (guessed && !style.hasMolecules() && !style.equals(AtomStyle.ATOMIC)) {
      source.warn(
          "the atoms are read in the style "
              + style.name()
              + ", which has no bonds; if that is wrong, name the style, as in 'Atoms # hybrid molecular'");
    }
  }

  boolean hasSpheres() {
    return styles.getFirst().hasSpheres();
  }

  IdOrder order(Source source) {
    return new IdOrder(values.getFirst().toArray(), rowLines.toArray(), source);
  }

  Map<String, double[]> columns(IdOrder order, Source source) {
    if (styles.size() > 1) {
      String first = styles.getFirst().name();
      throw source.error(
          titleLine,
          "the atoms could be of the style %s or %s; say which, as in 'Atoms # %s'"
              .formatted(first, styles.getLast().name(), first));
    }
    List<String> names = styles.getFirst().columns();
    Map<String, double[]> columns = new LinkedHashMap<>();
    for (int column = 0; column < values.size(); column++) {
      String name =
          column < names.size() ? names.get(column) : Field.image(column - names.size()).name();
      columns.put(name, order.arrange(values.get(column).toArray()));
    }
    if (!order.hasIds()) {
      columns.remove("id");
    }
    columns.computeIfPresent(
        "type", (_, all) -> Arrays.stream(all).map(type -> type - 1).toArray());
    double[] diameters = columns.remove("diameter");
    double[] densities = columns.remove("density");
    if (diameters != null && densities != null) {
      double[] radii = Arrays.stream(diameters).map(diameter -> diameter / 2).toArray();
      columns.put("radius", radii);
      columns.put("mass", masses(radii, densities, order));
    }
    return columns;
  }

  private double[] masses(double[] radii, double[] densities, IdOrder order) {
    double[] masses = new double[radii.length];
    Arrays.setAll(masses, place -> densities[place] * AtomStyle.volume(radii[place]));
    exactMasses.forEach((id, exact) -> {
      int place = order.placeOf((double) id);
      // Whoever edits the density or the diameter means that, whatever the comment says.
      if (Math.abs(exact - masses[place]) <= 4 * Math.ulp(masses[place])) {
        masses[place] = exact;
      }
    });
    return masses;
  }
}
