package dev.mote.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Box;
import dev.mote.api.WorldOptions;
import java.io.IOException;
import java.nio.charset.Charset;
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

class CsvTest {
  @TempDir Path folder;
  @AutoClose private final FileFixture fixture = new FileFixture();

  private Path csv() {
    return folder.resolve("a.csv");
  }

  private void assertTheTwoParticles() {
    assertThat(fixture.column("x")).containsExactly(1.5, 3);
    assertThat(fixture.column("y")).containsExactly(-2, 0.25);
    assertThat(fixture.world().dimensions()).isEqualTo(2);
    assertThat(fixture.warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x,y\n1.5,-2\n3,0.25",
        "x;y\r\n1,5;-2\r\n3;0,25\r\n",
        "x\ty\r1,5\t-2\r3\t0,25\r",
        "x,y\n\"1,5\",-2\n3,\"0,25\"\n",
        "\uFEFF\"X\" , \"Y\"\n \"1.5\" , \u22122\n\n,\n3\u00A0,.25,\n",
        "sep=;\nPlot of x and y;\n2026\n\nx (m);Y [m];\n1.5D+00;-2;\n+3;2.5e-1;\n",
        "# columns: id, x, y\nx,y\n# first\n1.5,-2 # left, below\nx,y\n3,0.25\n",
        "# x y\n1.5   -2\n 3 0.25 \n",
        "```csv\nx,y\n1.5,-2\n3,0.25\n```\n",
        ",x,y\n,1.5,-2\n,3,0.25\n"
      })
  void readsTablesAsPeopleSaveThem(String text) throws IOException {
    fixture.load(csv(), text);
    assertTheTwoParticles();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "windows-1252"})
  void readsOtherEncodings(String charset) throws IOException {
    String text = "Größe in µm\nx,y,species\n1.5,-2,Öl\n3,0.25,Öl\n";
    fixture.storage.load(Files.write(csv(), text.getBytes(Charset.forName(charset))));
    assertTheTwoParticles();
    assertThat(fixture.world().species()).containsExactly("Öl");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          1,2/3,4 -> 1: expected a header that names the columns x and y
          x,y/1,2/3,4,5 -> 3: expected the 2 values that line 1 names, not 3
          x,y/1,2/3 -> 3: expected the 2 values that line 1 names, not 1
          x,y/1, -> 2: y must be a number, not empty
          x,y/1,2f -> 2: y must be a number, not '2f'
          x,y/1,1e999 -> 2: y must be a number, not '1e999'
          x,y/1,"2"3 -> 2: y must be a number
          x,y/#REF!,2 -> 2: x must be a number, not '#REF!'
          x,y//1,nan -> 3: y must be a finite number, not NaN
          x,y,mass/1,2,0 -> 2: mass must be above 0, not 0
          x,y,q/1,2,3/1,2,3O -> 3: q must be a number, not '3O'
          id,x,y/4,1,2/4,3,4 -> 3: the id 4 is also on line 2
          x,y,x/1,2,3 -> 1: two columns are named 'x'
          1,2/x,y/3,4 -> 1: this row is above the header
          x,y/1,"2/3,4 -> 2: a quote is not closed
          x;y/1,5;1.234 -> 2: '1,5' has a comma, but '1.234' on line 2 a point
          x,y/"1,234",2 -> 2: the comma in '1,234' may mark decimals or thousands
          x;y/7;640/8;2.300 -> 3: the point in '2.300' may mark decimals or thousands
          x;y/7;2,300/8;640 -> 2: the comma in '2,300' may mark decimals or thousands
          """)
  void refusesWhatIsWrongOrAmbiguous(String text, String error) throws IOException {
    assertThat(fixture.refusal(csv(), text.replace('/', '\n').getBytes(UTF_8)))
        .contains("a.csv:" + error);
  }

  @ParameterizedTest
  @CsvSource({
    "x;y/2.125;3.375, 1",
    "'x;y/2,125;1/640;1', 1",
    "x|y/2.125|1/640|2.300, 1",
    "'x;y/2,125;3,300', 0",
    "x;y/2.125;2.300/0.5;640, 0",
    "x|y/2.125|1/640|1, 0",
    "'x,y/2.125,2.300/1,640', 0"
  })
  void warnsOfAMarkThatMayGroupThousands(String text, int warnings) throws IOException {
    fixture.load(csv(), text.replace('/', '\n'));
    assertThat(fixture.column("x")).startsWith(2.125);
    assertThat(fixture.warnings)
        .hasSize(warnings)
        .allMatch(warning -> warning.contains("thousands"));
  }

  @Test
  void keepsWhatItCanAndSaysWhatItDidNot() throws IOException {
    fixture.load(
        csv(), "id,Element,x,y,c_stress[1],speed,note\n0,O,1,2,,true,\"a\nb\"\n1,H,3,4,5,0,c\n");
    assertThat(fixture.world().species()).containsExactly("O", "H");
    assertThat(fixture.column("type")).containsExactly(0, 1);
    assertThat(fixture.column("file_id")).containsExactly(0, 1);
    assertThat(fixture.column("c_stress_1")).isEqualTo(new double[] {Double.NaN, 5});
    assertThat(fixture.column("speed_")).containsExactly(1, 0);
    assertThat(String.join("\n", fixture.warnings))
        .contains("skipped the text in 'note'", "NaN, as on line 2", "ids start at 0");
  }

  @Test
  void readsAHeaderInCapitalsAboveItsUnits() throws IOException {
    fixture.load(csv(), "ID,X,Y,CHARGE\n-,nm,[nm],e\n1,2,3,4\n");
    assertThat(fixture.column("charge")).containsExactly(4);
    assertThat(fixture.warnings).singleElement().asString().contains("line 2", "units");
  }

  @Test
  void addsToAWorldThatHasParticlesAndSpecies() throws IOException {
    fixture.engine.newWorld(WorldOptions.of(Box.of(9, 9)));
    fixture.load(csv(), "id,x,y,species\n5,1,1,Na\n");
    fixture.load(csv(), "id,x,y,z,type\n5,2,2,7,Cl\n6,3,3,7,Na\n");
    assertThat(fixture.column("id")).containsExactly(5, 6, 7);
    assertThat(fixture.column("type")).containsExactly(0, 1, 0);
    assertThat(fixture.world().box()).isEqualTo(Box.of(9, 9));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.tsv.gz"})
  void loadsBackWhatItSaved(String name) {
    fixture.awkward(Box.of(2, 3, 4), List.of("'=a \"b\" #", "-x;@y,\t+z"));
    fixture.roundTrip(folder.resolve(name));
  }

  @Test
  void writesNoFormula() throws IOException {
    fixture.awkward(Box.of(2, 3), List.of("=1+1", "a;@SUM(A1)"));
    fixture.roundTrip(csv());
    assertThat(Files.readString(csv())).contains(",'=1+1\n", ",\"a;'@SUM(A1)\"\n");
  }

  @Test
  void refusesAGzipThatIsCutOff() throws IOException {
    byte[] packed = FileFixture.gzip("x,y\n", "1,2\n", 100);
    assertThat(
            fixture.refusal(folder.resolve("a.csv.gz"), Arrays.copyOf(packed, packed.length - 9)))
        .contains("ends too soon");
  }

  @Test
  void refusesALineWithNoEnd() throws IOException {
    assertThat(fixture.refusal(csv(), "1".repeat(2 << 20).getBytes(UTF_8)))
        .contains("a.csv:1: the line is longer than");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "# nothing\n", "0.25,0.5\n"})
  void refusesAGzipBomb(String line) throws IOException {
    byte[] bomb = FileFixture.gzip("x,y\n", line, (5 << 20) / line.length());
    assertThat(fixture.refusal(folder.resolve("a.csv.gz"), bomb)).contains("gzip bomb");
  }

  @Test
  void survivesMutations() throws IOException {
    fixture.awkward(Box.of(2, 3), List.of("a b", "=c"));
    fixture.storage.save(csv());
    Fuzz.mutationsOf(csv(), 1, 400);
    Files.writeString(csv(), "Title\nID;X;Y;mass;type\n1;0,5;\"2\";1;Na\n# c\n2;1,5;3;2;Cl\n");
    Fuzz.mutationsOf(csv(), 2, 400);
  }
}
