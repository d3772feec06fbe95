package dev.mote.io.lammps;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.plugin.Format;
import dev.mote.core.Mote;
import dev.mote.io.BuiltInFormats;
import dev.mote.io.FileStorage;
import dev.mote.io.Fuzz;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataTest extends LammpsFixture {
  private static final String HEADER =
      "Title\n2 atoms\n2 atom types\n0 10 xlo xhi\n0 10 ylo yhi\n0 10 zlo zhi\n";
  private static final String MOLECULE =
      """
      A molecule
      3 atoms
      2 atom types
      2 bonds
      2 bond types
      1 angles
      1 angle types
      0 10 xlo xhi
      0 10 ylo yhi
      0 10 zlo zhi
      Atom Type Labels
      1 OW
      2 HW
      Masses
      OW 16
      2 1.5
      Bond Coeffs # harmonic
      1 450 1
      2 450 1
      Atoms # full
      30 1 HW 0.4 9.5 1 1 -1 0 0
      10 1 OW -0.8 0.5 1 1 0 0 0
      20 1 2 0.4 0.5 3 1 0 0 2
      Velocities
      20 2 0 0
      30 3 0 0
      10 1 0 0
      Bonds
      1 1 10 30
      2 2 10 20
      Angles
      1 1 20 10 30
      """;

  @Test
  void readsAMolecule() throws IOException {
    World world = load("a.data", MOLECULE);
    assertThat(world.box()).isEqualTo(Box.of(10, 10, 10).withEdges(Edge.WRAP));
    assertThat(column("id")).containsExactly(10, 20, 30);
    assertThat(column("type")).containsExactly(0, 1, 1);
    assertThat(column("mass")).containsExactly(16, 1.5, 1.5);
    assertThat(column("q")).containsExactly(-0.8, 0.4, 0.4);
    assertThat(column("vx")).containsExactly(1, 2, 3);
    assertThat(world.column(Field.image(2))).containsExactly(0, 2, 0);
    assertThat(world.species()).containsExactly("OW", "HW");
    assertThat(links(world))
        .containsExactly("bonds 10 30 1.0", "bonds 10 20 2.0", "angles 20 10 30 " + Math.PI / 2);
    assertThat(world.links("bonds").getLast().get("type")).isEqualTo(1);
    assertThat(warnings).isEmpty();
    assertRoundTrip("b.lmp");
  }

  @Test
  void bondsFollowTheirAtomsToNewIds() throws IOException {
    scatter(3, Edge.OPEN);
    assertThat(links(load("a.data", MOLECULE)))
        .containsExactly("bonds 5 7 9.0", "bonds 5 6 2.0", "angles 6 5 7 " + Math.PI / 2);
  }

  @Test
  void warnsOfALastNumberThatMayBeCut() throws IOException {
    load("a.data", HEADER + "Atoms\n1 1 1 2 3\n2 1 4 5 6.2");
    assertThat(warnings).singleElement().asString().contains("line 9 has no line end");
  }

  @Test
  void skipsTheSectionsOfFixes() throws IOException {
    String rows = "\n1 0\n2 0\n";
    load(
        "a.data",
        HEADER + "Atoms\n1 1 1 2 3\n2 1 4 5 6\n7" + rows + "8 # d_heat" + rows + "Charges" + rows);
    assertThat(column("x")).containsExactly(1, 4);
    assertThat(warnings).singleElement().asString().endsWith("'7', '8', 'Charges'");
  }

  @Test
  void atomsWithNoIdsKeepTheirOrder() throws IOException {
    load("a.data", HEADER + "Atoms\n0 2 4 2 3\n0 1 1 5 6\nVelocities\n0 7 0 0\n0 8 0 0\n");
    assertThat(column("id")).containsExactly(1, 2);
    assertThat(column("vx")).containsExactly(7, 8);
    load(
        "a.dump",
        "ITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS\n0 9\n0 9\n0 9\nITEM: ATOMS id x y\n0 3 1\n0 2 1\n");
    assertThat(column("x")).containsExactly(4, 1, 3, 2);
    assertRefused("a.data", HEADER + "Atoms\n1 2 4 2 3\n0 1 1 5 6\n", 9, "unless all are 0");
  }

  @ParameterizedTest
  @CsvSource({"6e-16, 0", "-2e-13, 0", "1e-7, 1e-7"})
  void aTiltThatIsOnlyRoundingCountsAsNone(String tilt, double kept) throws IOException {
    String data = HEADER + "%1$s 0 %1$s xy xz yz\nAtoms\n1 1 1 2 3 0 0 0\n2 1 4 5 6 0 0 0\n";
    String dump =
        "ITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS xy xz yz pp pp pp\n0 9 %1$s\n0 9 0\n0 9 %1$s\nITEM: ATOMS x y z\n1 1 1\n";
    for (Format.Reading format : List.of(new DataFormat(), new DumpFormat())) {
      try (Engine fresh = Mote.engine(Engine.Settings.defaults().withWarnings(warnings::add))) {
        BuiltInFormats.install(fresh);
        String text = (format instanceof DataFormat ? data : dump).replace("%1$s", tilt);
        new FileStorage(fresh).load(file("a", text), 0, format.name());
        assertThat(fresh.world().orElseThrow().box().tilt()).containsExactly(kept, 0, kept);
      }
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void aFlatSystemInAThickBoxSaysHowToChoose() throws IOException {
    String flat = HEADER.replace("0 10 zlo", "-0.8 0.8 zlo") + "Atoms\n1 1 1 2 0\n2 1 4 5 0\n";
    assertThat(load("a.data", flat).dimensions()).isEqualTo(3);
    engine.newWorld(WorldOptions.of(Box.of(10, 10)));
    assertThat(load("a.data", flat).dimensions()).isEqualTo(2);
    assertThat(warnings)
        .singleElement()
        .asString()
        .endsWith("2D, world({ size: [10, 10], origin: [0, 0], edges: ['wrap', 'wrap'] })");
  }

  @ParameterizedTest
  @CsvSource({
    "a.data, 511, 0",
    "a.data, 512, 1",
    "a.data, -512, 0",
    "a.data, -513, 1",
    "a.dump, 900, 1"
  })
  void warnsOfImageFlagsThatLammpsCannotHold(String name, int flag, int count) throws IOException {
    load("b.data", HEADER + "Atoms\n1 1 1 2 3 0 0 0\n2 1 4 5 6 0 " + flag + " 0\n");
    assertRoundTrip(name);
    assertThat(warnings).hasSize(count).allMatch(warning -> warning.contains("-512 to 511"));
  }

  @Test
  void refusesABondWithTooManyNumbers() throws IOException {
    String numbers = IntStream.range(0, 1001).mapToObj(n -> " n" + n + "=1").collect(joining());
    assertRefused(
        "a.data",
        MOLECULE.replace("1 1 10 30", "1 1 10 30 # set=a" + numbers),
        29,
        "more than 1000");
  }

  @Test
  void readsARealFile() {
    assertThat(sample("molid.lmp").count()).isEqualTo(12);
    assertThat(column("mol")).containsExactly(0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 2, type, 1",
    "'', 2 -0.5, q, -0.5",
    "'', 7 1, mol, 7",
    "'', 7 1 0.5, q, 0.5",
    "'', 1 0.5 3, radius, 0.25",
    "# charge, 1 2, q, 2",
    "# bond, 1 2, type, 1",
    "# angle, 1 2, mol, 1",
    "# atomic/kk, 2, type, 1",
    "# sphere, 1 0 3, mass, 3",
    "# sphere, 1 2 3, mass, 12.566370614359172"
  })
  void findsTheStyle(String comment, String middle, String field, double value) throws IOException {
    load("a.data", HEADER + "Atoms %1$s\n1 %2$s 1 2 3\n2 %2$s 4 5 6\n".formatted(comment, middle));
    assertThat(column(field)).containsExactly(value, value);
    assertThat(column("z")).containsExactly(3, 6);
  }

  @ParameterizedTest
  @CsvSource({"1 2, charge or molecular", "1 1 1, full or sphere"})
  void refusesToGuessTheStyle(String middle, String cause) throws IOException {
    assertRefused(
        "a.data", HEADER + "Atoms\n1 %1$s 1 2 3\n2 %1$s 4 5 6\n".formatted(middle), 7, cause);
  }

  @ParameterizedTest
  @CsvSource({
    "2, atomic",
    "3, atomic",
    "3, charge",
    "2, molecular",
    "3, full",
    "2, sphere",
    "3, sphere",
    "3, hybrid sphere full"
  })
  void givesBackEveryBit(int dimensions, String style) throws IOException {
    World world = scatter(dimensions, Edge.WRAP);
    List<Particle> all = world.particles();
    Random random = new Random(1);
    all.forEach(particle ->
        particle.set(Field.RADIUS, style.contains("sphere") ? random.nextDouble() : 0.1));
    if (style.matches("charge|.*full")) {
      all.getFirst().set(world.addField("q", 0), -1.0 / 3);
    }
    if (style.matches("molecular|.*full")) {
      world.link("bonds", all.get(0), all.get(1), Map.of());
      world.link("long springs", all.get(3), all.get(1), Map.of("rest", 0.7));
    }
    assertRoundTrip("a.data");
    assertThat(Files.readString(folder.resolve("a.data")))
        .contains("\nAtoms # " + style + "\n\n1 ");
  }

  @Test
  void keepsMassesThatNoDensityGives() throws IOException {
    World world = scatter(3, Edge.WRAP);
    Random random = new Random(2);
    world.add(100, (particle, _) -> particle.set(Field.MASS, random.nextDouble()));
    assertRoundTrip("a.data");
    assertThat(Files.readString(folder.resolve("a.data"))).contains("# mass=");
  }

  @Test
  void widensAnOpenBoxAroundItsParticles() throws IOException {
    engine.newWorld(WorldOptions.of(Box.of(10, 10))).add(Map.of(Field.X, -3.0, Field.Y, 10.0));
    storage.save(folder.resolve("a.data"));
    assertThat(Files.readString(folder.resolve("a.data")))
        .contains("-3.5 10 xlo xhi\n0 10.5 ylo yhi");
  }

  @Test
  void savesAnEmptyWorld() {
    engine.newWorld(WorldOptions.of(Box.of(4, 5, 6).withEdges(Edge.WRAP)));
    assertRoundTrip("a.data");
    assertRoundTrip("a.dump");
  }

  @Test
  void refusesATypeThatLammpsCannotHave() {
    scatter(2, Edge.WRAP).particles().getLast().set(Field.TYPE, -1);
    assertThatThrownBy(() -> storage.save(folder.resolve("a.data")))
        .hasMessageContaining("type of particle 4");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void readsItAsPeopleSaveIt() throws IOException {
    String hash = load("a.data", MOLECULE).hash();
    String untidy =
        "Two titles\n"
            + MOLECULE
                .toUpperCase(Locale.ROOT)
                .replace("9.5", "0.95D+01")
                .replace(" ", "\t ")
                .replace("\n", "\r\n\r\n# note\r\n  ");
    engine.newWorld(world().options());
    storage.load(Files.writeString(folder.resolve("b.data"), untidy, UTF_16));
    assertThat(world().hash()).isEqualTo(hash);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3 atoms   | 2000000001 atoms | 2  | from 0 to 500000000
          3 atoms   | 400000000 atoms  | 24 | ends after 3 of the header's 400000000 atoms
          3 atoms   | 2 atoms          | 23 | more rows than the header's 2 atoms
          10 ylo    | 10 ylow          | 9  | expected a line of a LAMMPS header
          2 1.5     | 2 0              | 16 | mass must be above 0
          full      | dipole           | 20 | not one that mote reads
          full      | atomic           | 21 | id type x y z
          20 1 2    | 20 1 3           | 23 | type must be from 1 to 2
          20 1 2    | 30 1 2           | 23 | taken by the atom on line 21
          30 3 0 0  | 20 3 0 0         | 26 | has a velocity already
          2 2 10 20 | 2 2 10 21        | 30 | no atom with the id 21
          2 2 10 20 | 2 2 10 10        | 30 | to itself
          Bonds     | Bands            | 32 | no section 'Bonds'
          """)
  void refusesWithLineAndCause(String good, String bad, int line, String cause) throws IOException {
    assertRefused("a.data", MOLECULE.replace(good, bad), line, cause);
  }

  @Test
  void survivesMutations() throws IOException {
    Fuzz.mutationsOf(
        file("a.data", MOLECULE.replace("1 1 10 30", "1 1 10 30 # set=a rest=1")), 1, 700);
    Fuzz.mutationsOf(
        file("b.data", HEADER + "Atoms\n1 1 0.5 2 1 2 3\n2 2 1 3 4 5 6 # mass=1.57\n"), 2, 300);
  }
}
