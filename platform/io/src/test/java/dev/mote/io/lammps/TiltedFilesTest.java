package dev.mote.io.lammps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.core.Mote;
import dev.mote.io.BuiltInFormats;
import dev.mote.io.FileStorage;
import dev.mote.render.Vector3;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TiltedFilesTest extends LammpsFixture {
  private static final String ONE_ATOM =
      "ITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS %s\nITEM: ATOMS %s\n%s\n";

  private World tilted(int dimensions) {
    Box box =
        dimensions == 2
            ? Box.of(6.1, 7.3).withOrigin(0.1, -2.7).withTilt(-1.3)
            : Box.of(6.1, 7.3, 9).withOrigin(0.1, -2.7, 1e-3).withTilt(-1.3, 0.7, -2.9);
    World world = engine.newWorld(WorldOptions.of(box.withEdges(Edge.WRAP)));
    Random random = new Random(dimensions);
    world.add(
        40,
        (particle, _) -> {
          for (int axis = 0; axis < dimensions; axis++) {
            particle.set(Field.position(axis), 20 * random.nextGaussian());
          }
        });
    return world;
  }

  @ParameterizedTest
  @CsvSource({"a.data, 2", "a.data, 3", "a.dump, 2", "a.dump, 3"})
  void comesBackWithItsImageFlags(String name, int dimensions) {
    tilted(dimensions);
    assertRoundTrip(name);
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void comesBackFromXyz(int dimensions) {
    World world = tilted(dimensions);
    storage.save(folder.resolve("a.xyz"));
    try (Engine other = Mote.engine()) {
      BuiltInFormats.install(other);
      new FileStorage(other).load(folder.resolve("a.xyz"));
      assertThat(other.world().orElseThrow().box()).isEqualTo(world.box());
      assertThat(other.world().orElseThrow().column(Field.X)).isEqualTo(column("x"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.data", "a.dump", "a.xyz"})
  void aWrappedWorldWithAnotherTiltGetsAWarning(String name) {
    Box box = tilted(3).box();
    storage.save(folder.resolve(name));
    for (Box quiet : List.of(box, Box.of(50, 50, 50))) {
      engine.newWorld(WorldOptions.of(quiet));
      storage.load(folder.resolve(name), 0);
    }
    assertThat(warnings).isEmpty();
    engine.newWorld(WorldOptions.of(box.withTilt(0, 0, 0)));
    storage.load(folder.resolve(name), 0);
    assertThat(warnings).singleElement().asString().contains("has the tilt [-1.3, 0.7, -2.9]");
  }

  @Test
  void aDumpGivesTheBoundsAroundTheBox() throws IOException {
    engine.newWorld(WorldOptions.of(Box.of(10, 8, 6).withTilt(2, -1, -3).withEdges(Edge.WRAP)));
    storage.save(folder.resolve("a.dump"));
    assertThat(folder.resolve("a.dump"))
        .content()
        .contains("BOUNDS xy xz yz pp pp pp\n-1 12 2\n-3 8 -1\n0 6 -3\n");
  }

  @Test
  void unwrappedCoordinatesGiveFlagsAlongTheEdges() throws IOException {
    // The shift is -a + 3b + 2c.
    String box = "xy xz yz pp pp pp\n0 19 5\n0 14 4\n0 10 4";
    World world = load("a.dump", ONE_ATOM.formatted(box, "x y z xu yu zu", "7 5 5 20 43 25"));
    assertThat(IntStream.range(0, 3).mapToObj(axis -> world.column(Field.image(axis))[0]))
        .containsExactly(-1.0, 3.0, 2.0);
  }

  /** The primitive cell of fcc, as ASE gives it, and with its hand changed. */
  @ParameterizedTest
  @CsvSource({"0 2 2 2 0 2 2 2 0", "2 0 2 0 2 2 2 2 0"})
  void aGeneralCellIsTurnedWithItsParticles(String lattice) throws IOException {
    String comment = "Lattice=\"" + lattice + "\" Properties=species:S:1:pos:R:3:velo:R:3";
    World world = load("a.xyz", "2\n" + comment + "\nC 0.1 0 0 1 1 1\nC 1.1 1 1 0 0 0\n");
    assertThat(world.box().volume()).isCloseTo(16, within(1e-12));
    double[] run = new double[3];
    Arrays.setAll(
        run, axis -> world.column(Field.position(axis))[1] - world.column(Field.position(axis))[0]);
    // In diamond the second atom has four nearest images, and the first one moves towards one.
    List<Double> approaches = new ArrayList<>();
    for (int image = 0; image < 125; image++) {
      int[] times = {image % 5 - 2, image / 5 % 5 - 2, image / 25 - 2};
      double[] to = new double[3];
      Arrays.setAll(
          to, axis -> run[axis] + world.box().translation(axis, times[0], times[1], times[2]));
      if (Vector3.of(to).length() < Math.sqrt(3) + 1e-12) {
        approaches.add(
            Math.rint(
                1e9
                    * Vector3.of(to)
                        .dot(new Vector3(column("vx")[0], column("vy")[0], column("vz")[0]))));
      }
    }
    assertThat(approaches).containsExactlyInAnyOrder(3e9, -1e9, -1e9, -1e9);
    assertThat(warnings).singleElement().asString().contains("turned");
  }

  @Test
  void aSheetWithNoThirdVectorStaysPeriodicInItsPlane() throws IOException {
    World world = load("a.xyz", "1\nLattice=\"2 0 0 -1 3 0 0 0 0\" pbc=\"T T F\"\nC 0.5 1 4\n");
    assertThat(world.box())
        .isEqualTo(
            Box.of(2, 3, 1)
                .withOrigin(0, 0, 3.5)
                .withTilt(-1, 0, 0)
                .withEdges(Edge.WRAP, Edge.WRAP, Edge.OPEN));
    assertThat(warnings).isEmpty();
  }

  @Test
  void facesThatDoNotWrapAreMadeUpright() throws IOException {
    World world = load("a.xyz", "1\nLattice=\"2 0 0 1 2 0 0 0 2\" pbc=\"F T T\"\nH 2.5 -1 0\n");
    assertThat(world.box()).isEqualTo(Box.of(3, 2, 2).withEdges(Edge.OPEN, Edge.OPEN, Edge.WRAP));
    assertThat(column("y")).containsExactly(-1);
    assertThat(warnings).singleElement().asString().endsWith("and y no longer wraps");
  }

  @Test
  void aBoxWithNoVolumeIsRefused() throws IOException {
    assertRefused("a.xyz", "1\nLattice=\"1 1 0 2 2 0 0 0 1\"\nH 0 0 0\n", 2, "one plane");
    assertRefused("a.data", "Title\n0 atoms\n1 1 0 avec\n2 2 0 bvec\n0 0 3 cvec\n", 5, "one plane");
    assertRefused(
        "a.dump",
        ONE_ATOM.formatted("xy xz yz\n0 4 5\n0 9 0\n0 9 0", "x y z", "1 1 1"),
        6,
        "length along x");
  }

  @Test
  void aLargeTiltIsSavedWithAWarning() {
    engine.newWorld(WorldOptions.of(Box.of(4, 4).withTilt(3).withEdges(Edge.WRAP)));
    assertRoundTrip("a.data");
    assertThat(warnings).singleElement().asString().contains("box tilt large");
  }
}
