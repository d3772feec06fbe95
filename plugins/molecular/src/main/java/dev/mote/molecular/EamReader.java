package dev.mote.molecular;

import dev.mote.api.MoteException;
import dev.mote.api.Require;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads DYNAMO's formats as LAMMPS does: funcfl ({@code .eam}), setfl ({@code .eam.alloy}) and
 * Finnis-Sinclair ({@code .eam.fs}). Every table must end with its line and nothing may follow the
 * last, so that a lost or doubled number cannot shift the tables unnoticed.
 */
final class EamReader {
  /** A hartree times a Bohr radius in eV·Å, rounded as the funcfl potentials were fitted. */
  private static final double HARTREE_BOHR = 27.2 * 0.529;

  private static final int SETFL_COMMENTS = 3;
  private static final int MOST_POINTS = 10_000_000;
  private static final int LONGEST_QUOTE = 30;
  private static final Pattern SPACE = Pattern.compile("\\s+");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eEdD][-+]?\\d+)?");

  /** The points of the tables, in density and in distance. */
  private record Points(
      int densities, double densityStep, int distances, double distanceStep, double range) {}

  private final String file;
  private final List<String> lines;

  /** The last line that was read, counted from 1. */
  private int line;

  private EamReader(String file, List<String> lines) {
    this.file = file;
    this.lines = lines;
  }

  static EamTables read(String file) {
    String text;
    try {
      // Only comments can hold more than ASCII, and they come in any encoding.
      text = Files.readString(Path.of(file), StandardCharsets.ISO_8859_1);
    } catch (NoSuchFileException missing) {
      throw new MoteException("cannot read " + file + ": there is no such file", null, missing);
    } catch (IOException | InvalidPathException failure) {
      throw new MoteException("cannot read " + file + ": " + failure.getMessage(), null, failure);
    }
    if (text.indexOf(0) >= 0) {
      throw new MoteException(
          "cannot read " + file + ": it must be plain text, not packed or in UTF-16");
    }
    EamReader reader = new EamReader(file, text.lines().toList());
    EamTables tables = reader.isSetfl() ? reader.setfl() : reader.funcfl();
    if (reader.hasMore()) {
      throw reader.error(
          "there is more after the last table, so the counts in the header are wrong or a line is repeated");
    }
    return tables;
  }

  /** After its comments, a setfl file names its elements. A funcfl file has numbers there. */
  private boolean isSetfl() {
    line = SETFL_COMMENTS;
    List<String> words = hasMore() ? words() : List.of();
    return file.endsWith(".alloy")
        || file.endsWith(".fs")
        || (words.size() > 1
            && words.getFirst().matches("[1-9]\\d*")
            && Character.isLetter(words.get(1).charAt(0)));
  }

  private EamTables funcfl() {
    line = 1;
    EamTables.Element element = element("");
    Points points = points();
    double[] embedding = table(points.densities(), "the embedding energy");
    double[] charge = table(points.distances(), "the effective charge");
    double[] density = table(points.distances(), "the density");
    double[] pair = Arrays.stream(charge).map(z -> HARTREE_BOHR * z * z).toArray();
    return new EamTables(
        List.of(element),
        points.densityStep(),
        points.distanceStep(),
        points.range(),
        List.of(embedding),
        List.of(List.of(density)),
        List.of(pair));
  }

  private EamTables setfl() {
    line = SETFL_COMMENTS;
    List<String> words = next("the number of elements and their names");
    int count = whole("the number of elements", words.getFirst(), 1);
    List<String> names = words.subList(1, words.size());
    if (names.size() != count) {
      throw error("it counts " + count + " elements, but names " + names.size());
    }
    Points points = points();
    int hosts = file.endsWith(".fs") ? count : 1;
    List<EamTables.Element> elements = new ArrayList<>();
    List<double[]> embeddings = new ArrayList<>();
    List<List<double[]>> densities = new ArrayList<>();
    for (String name : names) {
      elements.add(element(name));
      embeddings.add(table(points.densities(), "the embedding energy of " + name));
      densities.add(
          IntStream.range(0, hosts)
              .mapToObj(_ -> table(points.distances(), "the density of " + name))
              .toList());
    }
    List<double[]> pairs = new ArrayList<>();
    for (int a = 0; a < count; a++) {
      for (int b = 0; b <= a; b++) {
        pairs.add(
            table(
                points.distances(), "the pair energy of " + names.get(a) + " and " + names.get(b)));
      }
    }
    return new EamTables(
        elements,
        points.densityStep(),
        points.distanceStep(),
        points.range(),
        embeddings,
        densities,
        pairs);
  }

  private EamTables.Element element(String name) {
    String of = name.isEmpty() ? "" : " of " + name;
    List<String> words = next("the atomic number and mass" + of);
    if (words.size() < 2) {
      throw error("expected the atomic number and mass" + of + ", but found one value");
    }
    int _ = whole("the atomic number" + of, words.getFirst(), 0);
    // LAMMPS needs no lattice constant, so not every file has one.
    boolean spaced = words.size() > 2 && NUMBER.matcher(words.get(2)).matches();
    return new EamTables.Element(
        name,
        positive("the mass" + of, words.get(1)),
        spaced ? number("the lattice constant" + of, words.get(2)) : 0);
  }

  private Points points() {
    List<String> words = next("Nrho, drho, Nr, dr and the cutoff");
    if (words.size() < 5) {
      throw error(
          "expected Nrho, drho, Nr, dr and the cutoff, but found " + words.size() + " values");
    }
    Points points =
        new Points(
            whole("Nrho", words.get(0), 2),
            positive("drho", words.get(1)),
            whole("Nr", words.get(2), 2),
            positive("dr", words.get(3)),
            positive("the cutoff", words.get(4)));
    // Many files put the cutoff at Nr·dr, one step after their last point.
    if (points.range() > (points.distances() + 1) * points.distanceStep()) {
      throw error(
          "the cutoff is "
              + Require.text(points.range())
              + ", but the tables end at "
              + Require.text((points.distances() - 1) * points.distanceStep()));
    }
    return points;
  }

  private double[] table(int length, String what) {
    double[] values = new double[length];
    String each = "each value of " + what;
    int filled = 0;
    while (filled < length) {
      if (!hasMore()) {
        throw error("the file ends after " + filled + " of the " + length + " values of " + what);
      }
      for (String word : words()) {
        double value = number(each, word);
        if (filled == length) {
          throw error(
              "the "
                  + length
                  + " values of "
                  + what
                  + " end within this line, so a number is missing or repeated, or the count is wrong");
        }
        values[filled++] = value;
      }
    }
    return values;
  }

  /** Goes to the next line that has words. */
  private boolean hasMore() {
    while (line < lines.size()) {
      line++;
      if (!words().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private List<String> next(String what) {
    if (!hasMore()) {
      throw error("the file ends before " + what);
    }
    return words();
  }

  private List<String> words() {
    String text = lines.get(line - 1);
    int comment = text.indexOf('#');
    return SPACE
        .splitAsStream(comment < 0 ? text : text.substring(0, comment))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  /** Fortran may write an exponent with D. */
  private double number(String what, String word) {
    double value =
        NUMBER.matcher(word).matches()
            ? Double.parseDouble(word.replace('d', 'e').replace('D', 'e'))
            : Double.NaN;
    if (!Double.isFinite(value)) {
      throw refusal(what, "a finite number", word);
    }
    return value;
  }

  private double positive(String what, String word) {
    double value = number(what, word);
    if (value <= 0) {
      throw refusal(what, "above 0", word);
    }
    return value;
  }

  private int whole(String what, String word, int least) {
    double value = number(what, word);
    if (value != Math.rint(value) || value < least || value > MOST_POINTS) {
      throw refusal(what, "a whole number from " + least + " to " + MOST_POINTS, word);
    }
    return (int) value;
  }

  private MoteException refusal(String what, String expected, String word) {
    String quoted = word.length() > LONGEST_QUOTE ? word.substring(0, LONGEST_QUOTE) + "..." : word;
    return error(what + " must be " + expected + ", not '" + quoted + "'");
  }

  private MoteException error(String cause) {
    return new MoteException(cause, file + ":" + Math.max(1, Math.min(line, lines.size())), null);
  }
}
