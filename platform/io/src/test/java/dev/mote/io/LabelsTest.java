package dev.mote.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Box;
import dev.mote.api.Frame;
import dev.mote.api.WorldOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The names of types, in every format that has them. */
class LabelsTest {
  private static final String DATA = "t\n2 atoms\n2 atom types\n0 4 xlo xhi\n0 4 ylo yhi\n";
  private static final String DUMP =
      "ITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS\n0 4\n0 4\n0 4\nITEM: ATOMS x y ";

  @TempDir Path folder;
  @AutoClose private final FileFixture fixture = new FileFixture();

  private List<String> savedAndLoaded(String file, String... names) {
    double[] both = {0, 1};
    fixture.engine.newWorld(
        WorldOptions.of(Box.of(4, 4)),
        Frame.of(Map.of("x", both, "y", both, "type", both)).withSpecies(List.of(names)));
    fixture.storage.save(folder.resolve(file));
    fixture.engine.newWorld(WorldOptions.of(Box.of(4, 4)));
    fixture.storage.load(folder.resolve(file));
    assertThat(fixture.column("type")).containsExactly(0, 1);
    return fixture.world().species();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.tsv", "a.xyz", "a.dump", "a.data"})
  void oddCharactersComeBack(String file) {
    for (String name :
        List.of(
            "N#2", "N3#", "O3'", "H2\"", "'q", "*", "2b", "-1", "nan", "Å", "a,b;c", "%4",
            "a=\\")) {
      assertThat(savedAndLoaded(file, name, "N#1")).containsExactly(name, "N#1");
    }
    assertThat(fixture.warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "a.xyz, #1, _#1",
    "a.dump, 1#2, _1#2",
    "a.data, silo #1, silo_#1",
    "a.csv, a # 1, a # 1"
  })
  void aNameIsSavedAsOneWordThatBeginsNoComment(String file, String name, String loaded) {
    assertThat(savedAndLoaded(file, name, "B")).containsExactly(loaded, "B");
  }

  @Test
  void aDataFileHasLabelsOnlyIfLammpsTakesThemAll() throws IOException {
    savedAndLoaded("a.data", "O3'", "H2\"");
    assertThat(Files.readString(folder.resolve("a.data")))
        .contains("Atom Type Labels\n\n1 O3'\n2 H2\"\n");
    for (String other : List.of("", "O3'", "Å b")) {
      assertThat(savedAndLoaded("a.data", "O3'", other)).containsExactly("O3'", other);
      assertThat(Files.readString(folder.resolve("a.data"))).doesNotContain("Labels");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.csv  | x,y,species/0,0,silo #a/1,1,silo #b          | silo #a | silo #b
          a.csv  | x;y;type/0;0;silo #1/1;1;"silo #2" #full     | silo #1 | silo #2
          a.csv  | element,x,y/silo #1,0,0 #low/silo #2,1,1     | silo #1 | silo #2
          a.xyz  | 2 atoms#both//N#a 0 0 0#low/N#b 1 1 0 #high  | N#a     | N#b
          a.dump | element/0 0 N#a/1 1 N#b # high               | N#a     | N#b
          a.dump | type/0 0 _N/1 1 +N                           | _N      | +N
          a.data | Atom Type Labels#all/1 N#/2 O# water/Masses/N# 14/O 16/Atoms#atomic/1 N# 0 0 0#low/2 O 1 1 0 | N# | O
          """)
  void aHashInALabelBeginsNoComment(String file, String text, String first, String second)
      throws IOException {
    String head = file.equals("a.data") ? DATA : file.equals("a.dump") ? DUMP : "";
    fixture.load(folder.resolve(file), head + text.replace('/', '\n') + "\n");
    assertThat(fixture.world().species()).containsExactly(first, second);
    assertThat(fixture.column("type")).containsExactly(0, 1);
    assertThat(fixture.warnings).isEmpty();
  }

  @Test
  void aCommentAfterASpeciesInATableIsNoted() throws IOException {
    fixture.load(folder.resolve("a.csv"), "x,y,species\n0,0,K\n1,1,K # again\n");
    assertThat(fixture.world().species()).containsExactly("K");
    assertThat(fixture.warnings).singleElement().asString().contains("line 3", "in quotes");
  }

  @Test
  void numberedSpeciesKeepTheirTypesFromFileToFile() throws IOException {
    fixture.load(folder.resolve("a.xyz"), "2\nAtoms. Timestep: 5\n3 0 0 1\n1 1 1 1\n");
    fixture.load(folder.resolve("a.csv"), "x,y,species\n0,0,4\n1,1,2\n");
    assertThat(fixture.column("type")).containsExactly(2, 0, 3, 1);
  }

  @Test
  void numberedSpeciesMayCountFromZero() throws IOException {
    fixture.load(folder.resolve("a.xyz"), "2\n\n2 0 0 1\n0 1 1 1\n");
    assertThat(fixture.column("type")).containsExactly(2, 0);
  }

  @Test
  void atomicNumbersAreSavedForAse() throws IOException {
    Path file = folder.resolve("a.xyz");
    fixture.load(file, "2\nsalt\n17 0 0 1\n11 1 1 1\n");
    fixture.storage.save(file);
    assertThat(Files.readString(file)).containsPattern("Properties=Z:I:1:.*\n17 .*\n11 ");
    assertThat(savedAndLoaded("b.xyz", "300", "2")).containsExactly("300", "2");
  }
}
