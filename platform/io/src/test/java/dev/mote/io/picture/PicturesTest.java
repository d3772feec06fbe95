package dev.mote.io.picture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.Particle;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.view.View;
import dev.mote.core.Mote;
import dev.mote.io.BuiltInFormats;
import dev.mote.io.FileStorage;
import dev.mote.io.FrameRecorder;
import dev.mote.render.Palette;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.jcodec.api.FrameGrab;
import org.jcodec.api.JCodecException;
import org.jcodec.common.io.NIOUtils;
import org.jcodec.common.io.SeekableByteChannel;
import org.jcodec.common.model.Picture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** At a width of 200, a square box of side 96 has 2 pixels to a unit and a margin of 4. */
class PicturesTest {
  @TempDir Path folder;
  @AutoClose private final Engine engine = Mote.engine();
  private final FileStorage storage = new FileStorage(engine);

  @BeforeEach
  void install() {
    BuiltInFormats.install(engine);
  }

  private World world(View view, double... size) {
    World world = engine.newWorld(WorldOptions.of(Box.of(size)));
    world.setView(view);
    return world;
  }

  private static View view(String color, boolean radii, int width) {
    return new View(color, List.of(), !radii, radii, 1, List.of(), 0, 0, width, 1);
  }

  private static Particle ball(World world, double x, double y, double radius) {
    return world.add(Map.of(Field.X, x, Field.Y, y, Field.RADIUS, radius));
  }

  private BufferedImage saved(String name) throws IOException {
    storage.save(folder.resolve(name));
    return ImageIO.read(folder.resolve(name).toFile());
  }

  private static int at(BufferedImage image, int x, int y) {
    return image.getRGB(x, y) & 0xffffff;
  }

  private static int[] rows(BufferedImage image, int top) {
    int width = image.getWidth();
    int[] pixels = image.getRGB(0, top, width, image.getHeight() - top, null, 0, width);
    return Arrays.stream(pixels).map(pixel -> pixel & 0xffffff).toArray();
  }

  @Test
  void dotsAreBlueOnCellsThatRedden() throws IOException {
    World world = world(view("", false, 200), 96, 96);
    world.configure(options -> options.withCell(24));
    ball(world, 12, 84, 1);
    IntStream.range(0, 3).forEach(_ -> ball(world, 60, 12, 1));
    BufferedImage image = saved("a.png");
    assertThat(at(image, 28, 28)).isEqualTo(Palette.PARTICLE);
    assertThat(at(image, 40, 40)).isEqualTo(0x3d1f2b);
    assertThat(at(image, 140, 160)).isEqualTo(0x952c33);
    assertThat(at(image, 140, 40)).isEqualTo(Palette.BOX);
    assertThat(at(image, 0, 0)).isEqualTo(Palette.BACKGROUND);
    assertThat(Colors.blue(at(image, 100, 4))).isGreaterThan(0x50);
  }

  @Test
  void aDiscHasItsTrueAreaAndASoftEdge() throws IOException {
    ball(world(view("", true, 200), 96, 96), 40.3, 50.1, 10);
    int[] pixels = rows(saved("a.png").getSubimage(10, 10, 180, 180), 0);
    double[] cover =
        Arrays.stream(pixels).mapToDouble(pixel -> (Colors.blue(pixel) - 0x27) / 216.0).toArray();
    assertThat(Arrays.stream(cover).sum()).isBetween(Math.PI * 399, Math.PI * 401);
    assertThat(Arrays.stream(cover).filter(part -> part > 0 && part < 1).count()).isGreaterThan(99);
  }

  @Test
  void zoomAndCenterChooseThePart() throws IOException {
    View close = new View("", List.of(), false, true, 4, List.of(20.0, 30.0), 0, 0, 200, 1);
    ball(world(close, 96, 96), 25, 30, 1);
    BufferedImage image = saved("a.png");
    assertThat(List.of(at(image, 146, 100), at(image, 149, 100)))
        .containsExactly(Palette.PARTICLE, Palette.BOX);
  }

  @Test
  void theFooterHasTheStepAndALegendOfWhatIsThere() throws IOException {
    World world = world(view("", true, 960), 96, 10);
    ball(world, 20, 5, 2).set(Field.VX, 3);
    ball(world, 60, 5, 2).set(Field.TYPE, 2);
    BufferedImage plain = saved("a.png");
    int top = plain.getHeight() - 24;
    assertThat(rows(plain, top)).contains(Palette.TEXT).doesNotContain(Palette.PARTICLE);
    world.step();
    assertThat(rows(saved("a.png"), top)).isNotEqualTo(rows(plain, top));

    world.setView(world.view().withColor("type"));
    assertThat(rows(saved("a.png"), top))
        .contains(Palette.CATEGORIES.get(0), Palette.CATEGORIES.get(2))
        .doesNotContain(Palette.CATEGORIES.get(1));
    world.setView(world.view().withColor("speed"));
    BufferedImage speeds = saved("a.png");
    assertThat(at(speeds, 211, top / 2)).isEqualTo(Palette.SCALE.getLast());
    assertThat(at(speeds, 595, top / 2)).isEqualTo(Palette.SCALE.getFirst());
    assertThat(rows(speeds, top)).contains(Palette.SCALE.getFirst(), Palette.SCALE.getLast());
  }

  @ParameterizedTest
  @CsvSource({"0, 52, true", "180, 148, false"})
  void aNearSphereHidesAFarOneAndIsLitFromAbove(double azimuth, int x, boolean orange)
      throws IOException {
    View side = new View("type", List.of(), false, true, 1, List.of(), azimuth, 0, 200, 1);
    World world = world(side, 96, 96, 96);
    ball(world, 24, 20, 10).set(Field.TYPE, 1);
    ball(world, 24, 70, 10);
    world.particles().forEach(particle -> particle.set(Field.Z, 72));
    BufferedImage image = saved("a.png");
    assertThat(Colors.red(at(image, x, 52)) > Colors.blue(at(image, x, 52))).isEqualTo(orange);
    assertThat(Colors.green(at(image, x, 40))).isGreaterThan(Colors.green(at(image, x, 64)) + 20);
    assertThat(at(image, x, 148)).isEqualTo(Palette.BACKGROUND);
  }

  @ParameterizedTest
  @CsvSource({"1e9, 1e-9, 0", "1e-9, 1e9, 0", "1, 1, 1e-12", "1e-12, 1e-12, 1", "5, 5, 5"})
  void anyBoxIsDrawnAndFarParticlesChangeNothing(double x, double y, double z) throws IOException {
    View view = new View("", List.of(), true, false, 1, List.of(), 30, 25, 65, 1);
    World world = z == 0 ? world(view, x, y) : world(view, x, y, z);
    BufferedImage empty = saved("a.png");
    assertThat(empty.getHeight()).isBetween(8, 66);
    assertThat(Arrays.stream(rows(empty, 0)).map(Colors::blue).max().orElse(0)).isGreaterThan(0x40);
    ball(world, 1e300, -1e300, 1);
    ball(world, -1e30, 1e15, 1);
    assertThat(rows(saved("a.png"), 0)).isEqualTo(rows(empty, 0));
    assertThat(rows(saved("a.gif"), 0)).hasSameSizeAs(rows(empty, 0));
    storage.save(folder.resolve("a.mp4"));
    assertThat(folder.resolve("a.mp4")).isNotEmptyFile();
  }

  /** A ball crosses at 4 pixels a frame, from x = 40. */
  private Path film(String name, int frames) {
    World world = world(view("", true, 200), 96, 96);
    Particle ball = ball(world, 18, 48, 8);
    try (FrameRecorder recording = storage.series(folder.resolve(name))) {
      for (int frame = 0; frame < frames; frame++) {
        ball.set(Field.X, 18 + 2 * frame);
        // The size of a movie stays, whatever the view comes to ask.
        world.setView(view("", true, 200 + frame));
        recording.write(world);
      }
    }
    return folder.resolve(name);
  }

  @Test
  void aGifLoopsThroughItsFrames() throws IOException {
    Path file = film("a.gif", 12);
    assertThat(Files.readString(file, ISO_8859_1)).containsOnlyOnce("NETSCAPE2.0\3\1\0\0");
    try (ImageInputStream stream = ImageIO.createImageInputStream(file.toFile())) {
      ImageReader reader = ImageIO.getImageReaders(stream).next();
      reader.setInput(stream);
      assertThat(reader.getNumImages(true)).isEqualTo(12);
      BufferedImage last = reader.read(11);
      assertThat(List.of(at(last, 40, 100), at(last, 84, 100)))
          .containsExactly(Palette.BOX, Palette.PARTICLE);
    }
  }

  private void crowd(int count, boolean radii, double... size) {
    Random random = new Random(1);
    world(view("x", radii, 400), size)
        .add(
            count,
            (particle, _) -> {
              particle.set(Field.RADIUS, 3);
              for (int axis = 0; axis < size.length; axis++) {
                particle.set(Field.position(axis), size[axis] * random.nextDouble());
              }
            });
  }

  @Test
  void aGifOfShadedColoursStaysCloseToThePng() throws IOException {
    crowd(600, true, 96, 96, 96);
    int[] exact = rows(saved("a.png"), 0);
    int[] reduced = rows(saved("a.gif"), 0);
    assertThat(Arrays.stream(exact).distinct().count()).isGreaterThan(10_000);
    double error =
        IntStream.range(0, exact.length)
            .filter(i -> exact[i] != Palette.BACKGROUND)
            .map(i -> Math.abs(Colors.green(exact[i]) - Colors.green(reduced[i])))
            .average()
            .orElseThrow();
    assertThat(error).isLessThan(5);
  }

  private static double[] point(double... coordinates) {
    return coordinates;
  }

  @Test
  void linksAndObstaclesLieUnderTheParticlesAndWrap() throws IOException {
    World world = engine.newWorld(WorldOptions.of(Box.of(96, 96).withEdges(Edge.WRAP)));
    world.setView(view("", true, 200));
    world.link("rope", ball(world, 10, 80.25, 2), ball(world, 86, 80.25, 2), Map.of());
    world.obstacle("disc", new Shape.Ball(point(48 + 5 * 96, 48), 10.25));
    world.obstacle("astride", new Shape.Ball(point(0, 48), 8));
    world.obstacle("block", new Shape.Block(point(86, 10), point(106, 20)));
    world.obstacle("wall", new Shape.Segment(point(30, 5.25), point(60, 5.25)));
    ball(world, 48, 48, 2);
    BufferedImage image = saved("a.png");
    assertThat(List.of(at(image, 10, 35), at(image, 190, 35))).containsOnly(Palette.LINK);
    assertThat(List.of(at(image, 100, 35), at(image, 100, 166))).containsOnly(Palette.BOX);
    assertThat(List.of(at(image, 1, 35), at(image, 1, 100))).containsOnly(Palette.BACKGROUND);
    assertThat(List.of(at(image, 10, 100), at(image, 190, 100))).containsOnly(Palette.OBSTACLE);
    assertThat(List.of(at(image, 22, 35), at(image, 100, 100))).containsOnly(Palette.PARTICLE);
    assertThat(List.of(at(image, 110, 100), at(image, 14, 166), at(image, 186, 166)))
        .containsOnly(Palette.OBSTACLE);
    assertThat(List.of(at(image, 120, 100), at(image, 100, 185)))
        .containsOnly(Palette.OBSTACLE_RIM);
  }

  @Test
  void in3dAnObstacleTintsOnlyWhatIsBehindIt() throws IOException {
    World world = world(view("", true, 200), 96, 96, 96);
    ball(world, 28, 10, 5).set(Field.Z, 48);
    ball(world, 68, 90, 5).set(Field.Z, 48);
    BufferedImage bare = saved("a.png");
    for (Shape shape :
        List.of(
            new Shape.Block(point(5, 40, 5), point(91, 60, 91)),
            new Shape.Ball(point(48, 55, 48), 30))) {
      world.obstacle("screen", shape);
      BufferedImage image = saved("b.png");
      assertThat(at(image, 60, 100)).isEqualTo(at(bare, 60, 100));
      assertThat(at(image, 140, 100)).isNotEqualTo(at(bare, 140, 100));
      assertThat(Colors.blue(at(image, 140, 100))).isGreaterThan(170);
      assertThat(Colors.blue(at(image, 100, 100))).isBetween(50, 90);
    }
  }

  @Test
  void aMillionParticlesFillTheBox() throws IOException {
    crowd(1_000_000, false, 96, 96);
    BufferedImage image = saved("a.png");
    assertThat(Colors.blue(at(image, 14, 200))).isGreaterThan(170);
    assertThat(Colors.red(at(image, 386, 200))).isGreaterThan(220);
  }

  @Test
  void anMp4KeepsItsColoursToTheFarCorner() throws IOException, JCodecException {
    crowd(600, true, 96, 96, 96);
    View clearOfTheEdge = new View("y", List.of(), false, true, 0.8, List.of(), 30, 25, 400, 1);
    engine.world().orElseThrow().setView(clearOfTheEdge);
    storage.save(folder.resolve("a.mp4"));
    Picture picture = FrameGrab.getFrameFromFile(folder.resolve("a.mp4").toFile(), 0);
    int width = picture.getPlaneWidth(1);
    // The last rows hold the legend.
    for (int row = 0; row < picture.getCroppedHeight() / 2 - 32; row++) {
      // The background's chroma is 4 towards blue and 2 away from red.
      assertThat((int) picture.getPlaneData(1)[row * width + width - 1]).isBetween(2, 6);
      assertThat((int) picture.getPlaneData(2)[row * width + width - 1]).isBetween(-4, 0);
    }
  }

  @Test
  void anMp4HasEveryFrameAtVideoLevels() throws IOException, JCodecException {
    try (SeekableByteChannel file = NIOUtils.readableChannel(film("a.mp4", 28).toFile())) {
      FrameGrab movie = FrameGrab.createFrameGrab(file);
      assertThat(movie.getVideoTrack().getMeta().getTotalDuration()).isEqualTo(28 / 25.0);
      for (int frame = 0; frame < 28; frame++) {
        Picture picture = movie.getNativeFrame();
        int ball = 100 * picture.getWidth() + 40 + 4 * frame;
        // BT.709 gives the particle's blue a luma of 146, and the box 36.
        assertThat(picture.getPlaneData(0)[ball] + 128).isBetween(143, 149);
        assertThat(picture.getPlaneData(0)[ball - 28] + 128).isBetween(33, 39);
      }
    }
  }
}
