package dev.mote.io.lammps;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.io.Fuzz;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DumpTest extends LammpsFixture {
  private static final String FRAME =
      """
      ITEM: TIMESTEP
      100
      ITEM: NUMBER OF ATOMS
      2
      ITEM: BOX BOUNDS pp ff sm
      0 10
      -1 9
      0 20
      ITEM: ATOMS id type element x y z ix c_stress[1] diameter
      7 3 Cl 1.5 2 3 -2 0.25 4
      4 1 Na 4.5 5 6 1 -0.75 2
      """;

  private static String oneAtom(String box, String columns, String row) {
    return "ITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS %s\nITEM: ATOMS %s\n%s\n"
        .formatted(box, columns, row);
  }

  @Test
  void readsColumnsByName() throws IOException {
    World world = load("a.dump", "ITEM: UNITS\nlj\nITEM: TIME\n0.5\n" + FRAME);
    assertThat(world.box())
        .isEqualTo(
            Box.of(10, 10, 20).withOrigin(0, -1, 0).withEdges(Edge.WRAP, Edge.WALL, Edge.OPEN));
    assertThat(column("id")).containsExactly(4, 7);
    assertThat(column("type")).containsExactly(0, 2);
    assertThat(column("radius")).containsExactly(1, 2);
    assertThat(column("c_stress_1")).containsExactly(-0.75, 0.25);
    assertThat(world.column(Field.image(0))).containsExactly(1, -2);
    assertThat(world.species()).containsExactly("Na", "", "Cl");
    assertThat(warnings).isEmpty();
    assertRoundTrip("b.lammpstrj.gz");
  }

  @Test
  void unscalesCoordinates() throws IOException {
    load(
        "a.dump",
        oneAtom(
            "pp pp pp\n0.033501 62.617\n-0.527 28.887\n-15 40",
            "xs ys zs",
            "0.0407033 0.457803 0.384662"));
    assertThat(new double[] {column("x")[0], column("y")[0], column("z")[0]})
        .containsExactly(new double[] {2.580856, 12.938817, 6.156410}, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({
    "xu yu, 22.5 1",
    "xsu ysu, 2.25 0.1",
    "x xu y, 2.5 22.5 1",
    "xs ix y, 0.25 2 1",
    "xu ix y, 22.5 2 1"
  })
  void findsTheImageInEverySpelling(String columns, String row) throws IOException {
    World world = load("a.dump", oneAtom("pp pp pp\n0 10\n0 10\n-3 3", columns, row));
    assertThat(world.dimensions()).isEqualTo(2);
    assertThat(column("x")).containsExactly(2.5);
    assertThat(world.column(Field.image(0))).containsExactly(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "xy xz yz pp pp pp\n-1 12 2\n0 10 -1\n0 10 0",
        "abc origin pp pp pp\n10 0 0 0\n2 10 0 0\n-1 0 10 0"
      })
  void keepsATiltedBox(String box) throws IOException {
    World world = load("a.dump", oneAtom(box, "xs ys zs", "0.5 0.5 0.25"));
    assertThat(column("x")).containsExactly(5.75);
    assertThat(world.box()).isEqualTo(Box.of(10, 10, 10).withTilt(2, -1, 0).withEdges(Edge.WRAP));
    assertThat(warnings).isEmpty();
  }

  @Test
  void readsARealTrajectory() {
    assertThat(sample("nacl.lammpstrj").count()).isEqualTo(512);
    assertThat(column("z")[1]).isCloseTo(-1.41005 + 0.1875 * 22.560801, within(1e-12));
  }

  @ParameterizedTest
  @CsvSource({"2, WRAP", "3, WRAP", "2, WALL", "3, OPEN"})
  void givesBackEveryBit(int dimensions, Edge edge) {
    scatter(dimensions, edge).addField("heat", Double.NaN);
    assertRoundTrip("a.dump");
  }

  @Test
  void aFieldDoesNotPassForAnImageFlag() {
    scatter(2, Edge.WRAP).addField("ix", 0);
    world().particles().forEach(particle -> particle.set(world().field("ix"), 0.5));
    storage.save(folder.resolve("a.dump"));
    engine.newWorld(world().options());
    storage.load(folder.resolve("a.dump"));
    assertThat(column("ix_")).containsOnly(0.5);
  }

  @Test
  void aTrajectoryCutAnywhereGivesItsWholeFrames() throws IOException {
    String last = FRAME.replace("4.5", "8.5");
    for (int cut = 1; cut < last.length() - 1; cut++) {
      engine.newWorld(WorldOptions.of(Box.of(10, 10, 10)));
      warnings.clear();
      storage.load(file("a.dump", FRAME + last.substring(0, cut)), -1);
      assertThat(column("x")).containsExactly(4.5, 1.5);
      assertThat(warnings).singleElement().asString().contains("cut off");
    }
  }

  @Test
  void readsItAsPeopleSaveIt() throws IOException {
    String hash = load("a.dump", FRAME).hash();
    String untidy =
        "My run\n\n"
            + FRAME
                .replace("ITEM", "item")
                .replace(" x y z", " X Y Z")
                .replace("1.5", "0.15D+01")
                .replace(" ", " \t")
                .replace("\n", " # note\r\n\r\n");
    engine.newWorld(world().options());
    storage.load(Files.writeString(folder.resolve("b.DUMP"), untidy, UTF_16));
    assertThat(world().hash()).isEqualTo(hash);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ATOMS\\n2 | ATOMS\\n2000000000 | 4  | from 0 to 500000000
          ATOMS\\n2 | ATOMS\\n400000000  | 11 | it has 2 of 400000000 atoms
          ATOMS\\n2 | ATOMS\\n1          | 11 | after the frame's 1 atoms
          4 1 Na    | 7 1 Na            | 11 | taken by the atom on line 10
          4 1 Na    | 4 0 Na            | 11 | type must be from 1
          4 1 Na    | 4 3 Na            | 11 | type 3 is 'Na' here
          4.5       | 4,5               | 11 | x must be a number
          4.5       | nan               | 11 | finite
          4.5 5     | 4.5               | 11 | expected 9 values
          x y z     | u y z             | 9  | no column x
          x y z     | x y y             | 9  | two columns
          pp ff     | pf ff             | 5  | boundary
          -1 9      | 9 -1              | 7  | yhi must not be below ylo
          """)
  void refusesWithLineAndCause(String good, String bad, int line, String cause) throws IOException {
    assertRefused(
        "a.dump", FRAME.replace(good.translateEscapes(), bad.translateEscapes()), line, cause);
  }

  @Test
  void survivesMutations() throws IOException {
    String tilted =
        oneAtom(
            "xy xz yz pp pp pp\n-1 12 2\n0 10 -1\n0 10 0",
            "type xs ys zs xu mass",
            "Ar 0.5 0.5 0.25 3 2");
    Fuzz.mutationsOf(file("a.dump", FRAME + tilted), 1, 1000);
  }
}
