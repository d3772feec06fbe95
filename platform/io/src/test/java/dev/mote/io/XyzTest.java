package dev.mote.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XyzTest {
  private static final String FIRST = "2\nfirst\nO 1 2 3.25\nH 4 5 6.125\n";
  private static final String SECOND = "2\nLattice=\"9 0 0 0 9 0 0 0 9\"\nO 2 2 3.5\nH 5 5 6.375\n";

  @TempDir Path folder;
  @AutoClose private final FileFixture fixture = new FileFixture();

  private Path xyz() {
    return folder.resolve("a.xyz");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2\nAtoms. Timestep: 1000000\nO 1.5 2 3\nH 4 5 6\n",
        "\uFEFF# by hand\r\n 2 atoms\r\n\r\nO\t1.5D+00\t2 3 # oxygen\r\n\r\nH 4 5 6\r\n\r\n",
        "2\rit's fcc, lattice = 4.05 \"A\rO 1.5 2 3\rH 4 5 6\r",
        "2\nproperties = \"Z:I:1:Pos:r:3\" note=\"a \\\" b\"\n8 1.5 2 3\n1 4 5 6\n"
      })
  void readsFilesAsPeopleSaveThem(String text) throws IOException {
    fixture.load(xyz(), text);
    assertThat(fixture.column("x")).containsExactly(1.5, 4);
    assertThat(fixture.column("type")).containsExactly(0, 1);
    assertThat(fixture.world().species()).containsExactly("O", "H");
    assertThat(fixture.warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          1/Lattice="5.44 0 0 0 0.05.44 0 0 5.44"/H 0 0 0/ -> 2: Lattice must hold finite numbers, not '0.05.44'
          1/Lattice="1 0 0 0 1 0 0 0"/H 0 0 0/ -> 2: Lattice needs 9 values, not 8
          1/Lattice="1 0 0 0 1 0 0 0 1/H 0 0 0/ -> 2: the quote after 'Lattice' is not closed
          1/Lattice="1 0 0 0 1 0 0 0 1" pbc="T T Q"/H 0 0 0/ -> 2: pbc must hold T or F
          1/note="a Lattice="1 0 0 0 1 0 0 0 1"/H 0 0 0/ -> 2: Lattice is inside the quotes
          1/Lattice="1 0 0 0 1 0 0 0 1" Origin="1 2"/H 0 0 0/ -> 2: Origin needs 3 values
          1/Properties=species:S:1/H/ -> 2: Properties has no pos
          1/Properties=pos:R:999999999/0 0 0/ -> 2: there are more than 4096 columns
          2000000000//H 0 0 0/ -> 1: the number of particles must be a whole number from 0 to
          400000000//H 0 0 0/ -> 3: the file is cut off in its first frame: line 1 counts 400000000
          1//H 0 0 0/H 1 1 1/ -> 4: line 1 counts 1 particles, but after them comes 'H 1 1 1'
          2//H 0 0 0/H 1 1/ -> 4: expected 4 values for particle 2 of 2, not 3
          1//H 0,5 0 0/ -> 3: x must be a number, not '0,5'
          1//H inf 0 0/ -> 3: x must be a finite number
          """)
  void refusesWhatIsWrong(String text, String error) throws IOException {
    assertThat(fixture.refusal(xyz(), text.replace('/', '\n').getBytes(UTF_8)))
        .contains("a.xyz:" + error);
  }

  @Test
  void aLatticeWithNoPbcIsPeriodic() throws IOException {
    fixture.load(xyz(), SECOND);
    assertThat(fixture.world().box()).isEqualTo(Box.of(9, 9, 9).withEdges(Edge.WRAP));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"Lattice\"=\"%s\"",
        "'Lattice' = {%s}",
        "empty= \"Lattice\"=[%s]",
        "lattice=\"%s\" origin=database",
        "lattice=bcc Lattice=\"%s\" LATTICE=\"1 0 0 0 1 0 0 0 1\"",
        "Lattice=\"%s\" Origin=lab-7 pbc=\"T T T\" PBC=no",
        "Lattice=\"%s\" Properties=species:S:1:pos:R:3 properties=\"energy forces\"",
        "Lattice=\"%s\" \"old pbc\"=F \"was pbc=F\" note=\"not pbc=F\" dimensions=2",
        "Lattice=\"3 0 0 2.4e-16 4 0 -3e-13 3e-16 8\""
      })
  void findsTheBoxAmongOtherKeys(String comment) throws IOException {
    fixture.load(
        xyz(), "2\n" + comment.replace("%s", "3 0 0 0 4 0 0 0 8") + "\nH 1 1 1\nH 1 1 2\n");
    assertThat(fixture.world().box()).isEqualTo(Box.of(3, 4, 8).withEdges(Edge.WRAP));
    assertThat(fixture.warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"lattice=\"hcp a\"", "note=\"had Lattice=none\""})
  void keysThatOnlyMentionALatticeGiveNoBox(String key) throws IOException {
    fixture.load(xyz(), "1\nProperties=species:S:1:pos:R:3 " + key + "\nH 1 1 1\n");
    assertThat(fixture.world().box().edge(0)).isEqualTo(Edge.OPEN);
    assertThat(fixture.warnings).isEmpty();
  }

  @Test
  void momentaBecomeVelocities() throws IOException {
    fixture.load(
        xyz(), "1\nProperties=pos:R:3:momenta:R:3:masses:R:1:fixed:L:1\n0 0 0 2 4 6 4 T\n");
    assertThat(fixture.column("vz")).containsExactly(1.5);
    assertThat(fixture.column("fixed")).containsExactly(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void loadsBackWhatItSaved(int dimensions) {
    Box box =
        dimensions == 2
            ? Box.of(2.1, 3).withOrigin(-0.1, -1).withEdges(Edge.WALL, Edge.WRAP)
            : Box.of(2, 3, 4.7).withOrigin(0, -1, -0.3).withEdges(Edge.WRAP, Edge.OPEN, Edge.WALL);
    fixture.awkward(box, List.of("Ow", "H"));
    assertThat(fixture.roundTrip(folder.resolve("a.extxyz.gz"))).isEqualTo(box);
  }

  @Test
  void aTrajectoryCutAnywhereGivesItsWholeFrames() throws IOException {
    for (int length = 1; length <= SECOND.length(); length++) {
      try (FileFixture fresh = new FileFixture()) {
        fresh.storage.load(Files.writeString(xyz(), FIRST + SECOND.substring(0, length)), -1);
        boolean whole = length == SECOND.length();
        assertThat(fresh.column("z")).endsWith(whole ? 6.375 : 6.125);
        assertThat(fresh.warnings).hasSize(whole ? 0 : 1);
      }
    }
  }

  @Test
  void aGzipThatIsCutOffGivesItsWholeFrames() throws IOException {
    byte[] packed = FileFixture.gzip(FIRST, SECOND, 1);
    Path file = Files.write(folder.resolve("a.xyz.gz"), Arrays.copyOf(packed, packed.length - 14));
    fixture.storage.load(file, -1);
    assertThat(fixture.column("z")).containsExactly(3.25, 6.125);
    assertThat(fixture.warnings).singleElement().asString().contains("cut off");
  }

  @Test
  void aDamagedGzipIsRefusedEvenForItsFirstFrame() throws IOException {
    byte[] packed = FileFixture.gzip(FIRST, SECOND, 3);
    packed[packed.length - 6]++;
    assertThat(fixture.refusal(folder.resolve("a.xyz.gz"), packed)).contains("damaged");
  }

  @Test
  void aMissingNewlineIsNotedUnlessTheNumbersHaveOneWidth() throws IOException {
    fixture.load(xyz(), "3\n\nH 0 0 0.100\nH 0 0 0.200\nH 0 0 0.300");
    assertThat(fixture.warnings).isEmpty();
    fixture.load(xyz(), "3\n\nH 0 0 0.100\nH 0 0 0.200\nH 0 0 0.3");
    assertThat(fixture.warnings).singleElement().asString().contains("line 5 has no newline");
  }

  @ParameterizedTest
  @CsvSource({
    "extended.xyz, 0, 192, 2.33827271799",
    "methane.xyz, 0, 5, 0",
    "trajectory.xyz, -1, 9, 0.411134"
  })
  void readsRealFiles(String name, int frame, int count, double x) {
    Path file = Path.of("../../../shared/data/samples", name);
    assumeTrue(Files.exists(file), "the samples are absent");
    assertThat(fixture.storage.load(file, frame)).isEqualTo(count);
    assertThat(fixture.column("x")).startsWith(x);
  }

  @Test
  void survivesMutations() throws IOException {
    fixture.awkward(Box.of(2, 3).withEdges(Edge.WALL, Edge.WRAP), List.of("Ow", "H"));
    fixture.storage.save(xyz());
    Fuzz.mutationsOf(xyz(), 1, 400);
    Fuzz.mutationsOf(Files.writeString(xyz(), FIRST + SECOND), 2, 400);
  }
}
