package dev.mote.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Box;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.plugin.Destination;
import dev.mote.api.plugin.Format;
import dev.mote.core.Mote;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileStorageTest {
  @TempDir Path folder;
  @AutoClose private final Engine engine = Mote.engine();
  private final FileStorage storage = new FileStorage(engine);

  @BeforeEach
  void install() {
    BuiltInFormats.install(engine);
    engine.extensions().install("tests", List.of(new Lines("lines"), new Film("film")));
  }

  /** Counts its frames in its first byte, and puts a note beside itself for each. */
  private record Film(String name) implements Format.Writing {
    @Override
    public boolean isText() {
      return false;
    }

    @Override
    public boolean holdsManyFrames() {
      return true;
    }

    @Override
    public Writer writer(Destination out) throws IOException {
      out.channel().position(1);
      return new Writer() {
        private byte frames;

        @Override
        public void write(World world) throws IOException {
          out.channel().write(ByteBuffer.wrap(new byte[] {(byte) world.stepNumber()}));
          out.beside(frames++ + ".note", note -> note.text().write("t=" + world.time()));
        }

        @Override
        public void finish() throws IOException {
          out.channel().position(0).write(ByteBuffer.wrap(new byte[] {frames}));
        }
      };
    }
  }

  @ParameterizedTest
  @CsvSource({
    "data.chain, LAMMPS data",
    "DATA.chain.gz,",
    "data-000010.chain, LAMMPS data",
    "dump.melt, ITEM",
    "melt.dump.200, ITEM",
    "dump.csv, 'id,'"
  })
  void knowsTheNamesThatLammpsUsersGive(String name, @Nullable String start) throws IOException {
    flatWorld().add(Map.of(Field.X, 2.0));
    storage.save(folder.resolve(name));
    assertThat(storage.load(folder.resolve(name))).isEqualTo(1);
    if (start != null) {
      assertThat(Files.readString(folder.resolve(name))).startsWith(start);
    }
  }

  @Test
  void aGivenFormatOverridesTheName() throws IOException {
    flatWorld().add(Map.of(Field.X, 2.0));
    Path file = folder.resolve("a.csv");
    storage.save(file, ".XYZ");
    assertThat(Files.readString(file)).startsWith("1\nLattice");
    assertThat(storage.load(file, -1, "xyz")).isEqualTo(1);
    assertThatThrownBy(() -> storage.load(file, 0, "xzy"))
        .hasMessageContaining("unknown format 'xzy'");
    assertThatThrownBy(() -> storage.save(folder.resolve("a.gz"), "png"))
        .hasMessageContaining(".png is not text");
    assertThatThrownBy(() -> storage.save(folder.resolve("data.json")))
        .hasMessageContaining("unknown extension '.json'");
  }

  private World flatWorld() {
    return engine.newWorld(WorldOptions.of(Box.of(10, 10)));
  }

  private World world() {
    return engine.world().orElseThrow();
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("a.lines"), text);
  }

  private void record(World world, String name) {
    try (FrameRecorder recording = storage.series(folder.resolve(name))) {
      recording.write(world);
      world.step(5);
      recording.write(world);
      assertThat(folder.resolve(name)).doesNotExist();
    }
  }

  @Test
  void aSavedWorldLoadsWithTheSameHash() {
    World world = flatWorld();
    Field charge = world.addField("charge", 0);
    world.add(50, (p, _) -> List.of(Field.X, charge).forEach(f -> p.set(f, engine.gaussian())));
    world.particle(7).orElseThrow().remove();
    String hash = world.hash();
    Path file = folder.resolve("a.LINES.Gz");
    storage.save(file);
    flatWorld();
    assertThat(storage.load(file)).isEqualTo(49);
    assertThat(world().hash()).isEqualTo(hash);
  }

  @Test
  void onlyAnEmptyWorldKeepsIds() throws IOException {
    Path file = file("id 90 4;x 1 2;y 0 0;z 3 3");
    World world = flatWorld();
    storage.load(file);
    assertThat(world.particle(90).orElseThrow().get(Field.X)).isEqualTo(1);
    storage.load(file);
    assertThat(world.column(Field.ID)).containsExactly(4, 90, 91, 92);
    assertThat(world.column(Field.X)).containsExactly(2, 1, 1, 2);
    assertThat(world.column(Field.Z)).containsOnly(0);
  }

  @Test
  void aWorldIsMadeFromTheBoxWithImageFlags() throws IOException {
    storage.load(file("box 4 5;#imageX 2;x 5;y 1"));
    assertThat(world().box().size(1)).isEqualTo(5);
    assertThat(world().column(Field.X)).containsExactly(1);
    assertThat(world().particles().getFirst().unwrapped(0)).isEqualTo(13);
  }

  @Test
  void aWorldIsMadeAroundTheParticles() throws IOException {
    storage.load(file("x -2 3;y 1 1;z 0 2"));
    assertThat(world().box()).isEqualTo(Box.of(6, 1, 3).withOrigin(-2.5, 0.5, -0.5));
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "2, 3", "-1, 3", "-2, 2", "-3, 1"})
  void framesCountFromEitherEnd(int frame, double x) throws IOException {
    storage.load(file("x 1;y 0\nx 2;y 0\nx 3;y 0"), frame);
    assertThat(world().column(Field.X)).containsExactly(x);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          q 1 1;x 1 NaN;y 0 0        | 0  | row 2: x must be a finite number, not NaN
          q 1;x 1;y 0;mass 0         | 0  | mass must be above 0
          q 1;x 1;y 0;speed 1        | 0  | that name is built in
          id 3 3;x 1 2;y 0 0         | 0  | two particles have the id 3
          id 0;x 1;y 0               | 0  | id must be a whole number from 1
          box 4 4;x 1 2;y 0 0;z 0 1  | 0  | in a 2D world z must be 0 throughout, not 1
          x 1 2;y 0                  | 0  | has 1 values, not 2
          y 0                        | 0  | no column 'x'
          x 1;y 0                    | 1  | there is no frame 1: its frames are 0 to 0
          x 1;y 0                    | -2 | there is no frame -2
          x one;y 0                  | 0  | (in the plugin 'tests')
          """)
  void aFailedLoadChangesNothing(String text, int frame, String cause) throws IOException {
    Path file = file(text);
    assertThatThrownBy(() -> storage.load(file, frame)).hasMessageContainingAll("a.lines", cause);
    assertThat(engine.world()).isEmpty();
    World world = flatWorld();
    List<Field> fields = world.fields();
    assertThatThrownBy(() -> storage.load(file, frame)).hasMessageContaining(cause);
    assertThat(world.fields()).isEqualTo(fields);
    assertThat(world.count()).isZero();
    assertThat(world.add(Map.of()).id()).isEqualTo(1);
  }

  @Test
  void aFormatsErrorHasFileAndLine() throws IOException {
    Path file = file("x 1;y 0\n\n");
    assertThatThrownBy(() -> storage.load(file, -1))
        .isInstanceOfSatisfying(
            MoteException.class,
            error -> assertThat(error.describe()).isEqualTo(file + ":2: the line is blank"));
  }

  @Test
  void wrongNamesAreRefusedWithTheCause() {
    flatWorld();
    assertThatThrownBy(() -> storage.save(folder.resolve("a.doc")))
        .hasMessageContainingAll("unknown extension '.doc'", ".csv, ", ".film, ", ".png, ");
    assertThatThrownBy(() -> storage.load(folder.resolve("a.film")))
        .hasMessageContainingAll(".film files can only be saved", ".lines");
    assertThatThrownBy(() -> storage.save(folder.resolve("a.film.gz")))
        .hasMessageContaining("cannot end in .gz");
    assertThatThrownBy(() -> storage.save(folder.resolve("no/a.csv")))
        .hasMessageContaining("there is no folder");
    assertThatThrownBy(() -> storage.load(folder.resolve("a.lines")))
        .hasMessageEndingWith("there is no such file");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFailedSaveLeavesTheOldFile() throws IOException {
    Path file = file("old");
    flatWorld().addField("poison", 0);
    assertThatThrownBy(() -> storage.save(file))
        .hasMessageContainingAll("a.lines", "poisoned", "the plugin 'tests'");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("a.lines");
  }

  @Test
  void aMovieCanSeekAndHaveCompanions() {
    record(flatWorld(), "a.film");
    assertThat(folder.resolve("a.film")).hasBinaryContent(new byte[] {2, 0, 5});
    assertThat(folder.resolve("0.note")).hasContent("t=0.0");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.film", "0.note", "1.note");
  }

  @Test
  void aFormatOfOneFrameGetsNumberedFiles() throws IOException {
    World world = flatWorld();
    world.add(Map.of(Field.X, 0.1));
    record(world, "a.tsv.gz");
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("a-000000.tsv.gz", "a-000005.tsv.gz");
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(folder.resolve("a-000005.tsv.gz")))) {
      assertThat(new String(in.readAllBytes(), UTF_8).replace('\t', '|'))
          .isEqualTo("id|x|y|vx|vy|fx|fy|mass|radius|type\n1|0.1|0|0|0|0|0|1|0.5|0\n");
    }
  }

  @Test
  void csvKeepsEveryBit() throws IOException {
    World world = flatWorld();
    Field any = world.addField("any", 0);
    Random random = new Random(1);
    world.add(2000, (p, _) -> p.set(any, Double.longBitsToDouble(random.nextLong())));
    List.of(-0.0, Double.MIN_VALUE, 1e23, 0x1p53, 1e-5, Double.NEGATIVE_INFINITY)
        .forEach(value -> world.add(Map.of(any, value)));
    storage.save(folder.resolve("a.csv"));
    assertThat(Files.readAllLines(folder.resolve("a.csv")).stream().skip(1))
        .map(line -> Double.valueOf(line.substring(line.lastIndexOf(',') + 1)))
        .containsExactlyElementsOf(world.particles().stream().map(p -> p.get(any)).toList());
  }
}
