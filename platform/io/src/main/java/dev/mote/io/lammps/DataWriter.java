package dev.mote.io.lammps;

import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Link;
import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.io.text.Decimals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a world as a data file, in the plainest atom style that holds it. */
final class DataWriter {
  /** Stands for the mass of a pinned particle, since LAMMPS refuses an infinite one. */
  private static final double HEAVY = 1e30;

  static final double DEFAULT_RADIUS = 0.5;
  private static final Pattern LABEL = Pattern.compile("[!-~&&[^0-9*]][!-~]*");
  private static final Pattern ELEMENT = Pattern.compile("[A-Z][a-z]?");

  private record Bond(String set, int type, Link link) {}

  private final World world;
  private final LammpsColumns export;
  private final WordWriter out;
  private final double[] types;
  private final double[] masses;
  private final double[] radii;
  private final List<String> names;
  private final List<Bond> bonds;

  /** A row of each type, or −1 if no particle has it. */
  private final int[] examples;

  private final AtomStyle style;

  DataWriter(World world, WordWriter out) {
    this.world = world;
    this.out = out;
    export = new LammpsColumns(world);
    types = export.types();
    masses = finiteMasses(world);
    radii =
        export.column(
            Field.RADIUS, "finite and 0 or more", radius -> radius >= 0 && Double.isFinite(radius));
    names = export.names();
    bonds = bondsOf(world);
    examples = new int[Math.max(names.size(), (int) Arrays.stream(types).max().orElse(1))];
    Arrays.fill(examples, -1);
    for (int row = 0; row < types.length; row++) {
      examples[(int) types[row] - 1] = row;
    }
    style = chooseStyle();
  }

  private static double[] finiteMasses(World world) {
    double[] masses = world.column(Field.MASS);
    if (Arrays.stream(masses).anyMatch(Double::isInfinite)) {
      world.warn("LAMMPS has no infinite mass, so it is written as " + Decimals.text(HEAVY));
    }
    return Arrays.stream(masses).map(mass -> Double.isFinite(mass) ? mass : HEAVY).toArray();
  }

  /** The set {@code bonds} keeps its types, and each other set gets one after those. */
  private static List<Bond> bondsOf(World world) {
    List<Bond> bonds = new ArrayList<>();
    for (Link link : world.links(DataBonds.DEFAULT_SET)) {
      double type = link.names().contains(DataBonds.TYPE) ? link.get(DataBonds.TYPE) : 0;
      if (!LammpsColumns.isType(type)) {
        throw Require.refusal("for LAMMPS a bond's type", "a small whole number from 0", type);
      }
      bonds.add(new Bond(DataBonds.DEFAULT_SET, (int) type + 1, link));
    }
    int lastType = typeCount(bonds);
    for (String set : world.linkSets()) {
      List<Link> links = set.equals(DataBonds.DEFAULT_SET) ? List.of() : world.links(set);
      if (!links.isEmpty()) {
        int type = ++lastType;
        links.forEach(link -> bonds.add(new Bond(set, type, link)));
      }
    }
    return bonds;
  }

  private static int typeCount(List<Bond> bonds) {
    return bonds.stream().mapToInt(Bond::type).max().orElse(0);
  }

  private AtomStyle chooseStyle() {
    boolean molecules = !bonds.isEmpty() || world.findField("mol").isPresent();
    AtomStyle plain =
        charge().isPresent()
            ? (molecules ? AtomStyle.FULL : AtomStyle.CHARGE)
            : (molecules ? AtomStyle.MOLECULAR : AtomStyle.ATOMIC);
    if (goesByType(masses) && goesByType(radii) && world.findField("omegaz").isEmpty()) {
      return plain;
    }
    return plain.equals(AtomStyle.ATOMIC)
        ? AtomStyle.SPHERE
        : AtomStyle.hybrid(List.of(AtomStyle.SPHERE, plain));
  }

  private Optional<Field> charge() {
    return world.findField("q").or(() -> world.findField("charge"));
  }

  private boolean goesByType(double[] values) {
    return IntStream.range(0, values.length)
        .allMatch(row -> values[row] == values[examples[(int) types[row] - 1]]);
  }

  void write() throws IOException {
    writeHeader();
    writeLabels();
    if (!style.equals(AtomStyle.SPHERE)) {
      writeMasses();
    }
    if (types.length > 0) {
      writeAtoms();
      writeVelocities();
    }
    if (!bonds.isEmpty()) {
      writeBonds();
    }
  }

  private void writeHeader() throws IOException {
    LammpsBox box = LammpsBox.of(world.box());
    String boundary =
        Arrays.stream(box.edges)
            .map(edge -> edge == Edge.WRAP ? "p" : "f")
            .collect(Collectors.joining(" "));
    out.line(
        "LAMMPS data file from mote, timestep = "
            + world.stepNumber()
            + "; dimension "
            + world.dimensions()
            + ", boundary "
            + boundary
            + ", atom_style "
            + style.name()
            + "\n");
    out.number(types.length).line("atoms");
    out.number(examples.length).line("atom types");
    if (!bonds.isEmpty()) {
      out.number(bonds.size()).line("bonds");
      out.number(typeCount(bonds)).line("bond types");
    }
    out.end();
    box.writeDataBounds(out, world);
  }

  /**
   * LAMMPS takes labels only if every type has one of its own. Otherwise comments keep the names.
   */
  private void writeLabels() throws IOException {
    if (names.stream().filter(DataWriter::isLabel).distinct().count() == examples.length) {
      out.section("Atom Type Labels");
      for (int type = 0; type < examples.length; type++) {
        out.number(type + 1).line(names.get(type));
      }
      return;
    }
    List<String> species = world.species();
    for (int type = 0; type < species.size(); type++) {
      if (!species.get(type).isEmpty()) {
        out.line(DataHeader.nameRemark(type, species.get(type)));
      }
    }
  }

  private static boolean isLabel(String name) {
    return LABEL.matcher(name).matches()
        && (Character.isLetter(name.charAt(0)) || Decimals.parse(name).isEmpty());
  }

  private void writeMasses() throws IOException {
    boolean sized =
        !style.hasSpheres() && Arrays.stream(radii).anyMatch(radius -> radius != DEFAULT_RADIUS);
    out.section("Masses");
    for (int type = 0; type < examples.length; type++) {
      int row = examples[type];
      out.number(type + 1).number(row < 0 ? 1 : masses[row]);
      boolean isElement = type < names.size() && ELEMENT.matcher(names.get(type)).matches();
      if (isElement || sized) {
        out.word(isElement ? "# " + names.get(type) : "#");
      }
      if (sized) {
        out.word("radius=" + Decimals.text(row < 0 ? DEFAULT_RADIUS : radii[row]));
      }
      out.end();
    }
  }

  private void writeAtoms() throws IOException {
    List<double[]> columns =
        Stream.concat(
                style.columns().stream().map(this::column),
                IntStream.range(0, 3).mapToObj(export::images))
            .toList();
    if (columns.getFirst()[types.length - 1] > Integer.MAX_VALUE) {
      world.warn("LAMMPS cannot read ids of 2^31 or more, unless it is built with LAMMPS_BIGBIG");
    }
    export.warnOfImages();
    int density = style.columns().indexOf("density");
    out.section("Atoms # " + style.name());
    for (int row = 0; row < types.length; row++) {
      writeRow(columns, row);
      if (density >= 0 && columns.get(density)[row] * AtomStyle.volume(radii[row]) != masses[row]) {
        out.word("# " + DataAtoms.EXACT_MASS + Decimals.text(masses[row]));
      }
      out.end();
    }
  }

  private void writeVelocities() throws IOException {
    List<String> motion = DataReader.MOTION.subList(0, style.hasSpheres() ? 6 : 3);
    List<double[]> columns =
        Stream.concat(Stream.of("id"), motion.stream()).map(this::column).toList();
    out.section("Velocities");
    for (int row = 0; row < types.length; row++) {
      writeRow(columns, row);
      out.end();
    }
  }

  private void writeRow(List<double[]> columns, int row) {
    for (double[] column : columns) {
      out.number(column[row]);
    }
  }

  private double[] column(String name) {
    return switch (name) {
      case "type" -> types;
      case "diameter" -> Arrays.stream(radii).map(radius -> 2 * radius).toArray();
      case "density" -> IntStream.range(0, radii.length).mapToDouble(this::density).toArray();
      case "q" -> export.column(charge().orElseThrow(), "finite", Double::isFinite);
      case "mol" -> columnOrZeros(name, "a whole number", mol -> mol == (int) mol);
      default -> columnOrZeros(name, "finite", Double::isFinite);
    };
  }

  private double density(int row) {
    return Require.positive("for LAMMPS a density", masses[row] / AtomStyle.volume(radii[row]));
  }

  private double[] columnOrZeros(String name, String expected, DoublePredicate fits) {
    return world
        .findField(name)
        .map(field -> export.column(field, expected, fits))
        .orElseGet(() -> new double[types.length]);
  }

  private void writeBonds() throws IOException {
    out.section("Bonds");
    int id = 0;
    for (Bond bond : bonds) {
      Link link = bond.link();
      out.number(++id)
          .number(bond.type())
          .number((double) link.a().id())
          .number((double) link.b().id());
      out.line("# " + DataBonds.remark(bond.set(), link));
    }
  }
}
