package dev.mote.io.picture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Obstacle;
import dev.mote.api.Obstacle.Geometry;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.view.View;
import dev.mote.core.Mote;
import dev.mote.render.Palette;
import dev.mote.render.Snapshot;
import dev.mote.render.Vector3;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A box of side 96 has 2 pixels to a unit and a margin of 4. In 3D the eye looks along y. */
class MeshPicturesTest {
  @AutoClose private final Engine engine = Mote.engine();

  private World world(Box box) {
    World world = engine.newWorld(WorldOptions.of(box).withDt(1));
    world.setView(new View("", List.of(), false, true, 1, List.of(), 0, 0, 200, 1));
    world.move();
    return world;
  }

  /** The colour at a place in the picture's plane. */
  private static int at(World world, int across, int up) {
    return new Painter().paint(world).pixels[200 * (196 - 2 * up) + 4 + 2 * across];
  }

  /**
   * A closed drum along z, in loose triangles that face either way and miss each other a little.
   */
  private static Geometry drum(int sides, double gap) {
    Random random = new Random(1);
    DoubleStream.Builder vertices = DoubleStream.builder();
    // For each corner: the side, the end, and whether it is on the wall or on the axis.
    int[][] corners = {
      {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 0, 1}, {0, 1, 1}, {1, 1, 1}, {0, 0, 0}, {0, 0, 1},
      {1, 0, 1}, {0, 1, 0}, {0, 1, 1}, {1, 1, 1}, {0, 0, 1}, {0, 0, 1}, {0, 1, 1}
    };
    for (int side = 0; side < sides; side++) {
      for (int[] corner : corners) {
        double angle = 2 * Math.PI * (side + corner[0] + 0.3) / sides;
        vertices.add(48 + 30 * corner[2] * Math.cos(angle) + gap * random.nextDouble());
        vertices.add(48 + 30 * corner[2] * Math.sin(angle) + gap * random.nextDouble());
        vertices.add(18 + 60 * corner[1] + gap * random.nextDouble());
      }
    }
    return new Geometry.Mesh(vertices.build().toArray(), IntStream.range(0, 15 * sides).toArray());
  }

  /** Seen from a little above, since from the side the ends of a drum are all silhouette. */
  private static int outlineEdges(World world) {
    Snapshot snapshot = new Snapshot(world, world.view(), 1);
    return snapshot
            .solids
            .meshes
            .getFirst()
            .outline(snapshot.drawnBox, new Vector3(0, -0.8, 0.6))
            .length
        / 6;
  }

  @Test
  void aConcavePolygonIsFilledAndAPathIsNot() {
    World world = world(Box.of(96, 96));
    double[] cup = {10, 10, 70, 10, 70, 70, 50, 70, 50, 30, 30, 30, 30, 70, 10, 70};
    world.obstacle("cup", new Geometry.Polygon(cup));
    assertThat(List.of(at(world, 20, 60), at(world, 40, 20), at(world, 60, 60)))
        .containsOnly(Palette.OBSTACLE);
    assertThat(at(world, 40, 50)).isEqualTo(Palette.BOX);
    assertThat(Colors.blue(at(world, 10, 50))).isGreaterThan(0x80);
    world.obstacle("cup", new Geometry.Path(cup));
    assertThat(List.of(at(world, 20, 60), at(world, 10, 50))).containsOnly(Palette.BOX);
    assertThat(Colors.blue(at(world, 30, 50))).isGreaterThan(0x80);
  }

  @Test
  void aBlockIsDrawnWhereItHasTurnedAndMovedTo() {
    World world = world(Box.of(96, 96));
    Obstacle bar =
        world.obstacle("bar", new Shape.Block(new double[] {10, 36}, new double[] {70, 44}));
    bar.setSpin(Math.PI / 4);
    bar.setVelocity(10, 0);
    world.step();
    assertThat(List.of(at(world, 68, 58), at(world, 32, 22))).containsOnly(Palette.OBSTACLE);
    assertThat(List.of(at(world, 68, 22), at(world, 68, 40))).containsOnly(Palette.BOX);
  }

  @Test
  void aPolygonEndsAtAWrappedEdgeAndGoesOnAtTheOther() {
    World world = world(Box.of(96, 96).withEdges(Edge.WRAP));
    world.obstacle("it", new Geometry.Polygon(new double[] {80, 20, 116, 40, 80, 60}));
    assertThat(List.of(at(world, 90, 40), at(world, 10, 40))).containsOnly(Palette.OBSTACLE);
    assertThat(List.of(at(world, 97, 40), at(world, -2, 40))).containsOnly(Palette.BACKGROUND);
  }

  @Test
  void aDrumIsOutlinedByItsRimsAndSilhouetteAlone() {
    World world = world(Box.of(96, 96, 96));
    for (double gap : new double[] {0, 0.01}) {
      world.obstacle("drum", drum(40, gap));
      assertThat(outlineEdges(world)).isEqualTo(2 * 40 + 2);
    }
    world.obstacle("drum", drum(6, 0));
    assertThat(outlineEdges(world)).isEqualTo(3 * 6);
  }

  @Test
  void aGrainShowsThroughTheNearWallAndHidesTheFarOne() {
    World world = world(Box.of(96, 96, 96));
    world.add(Map.of(Field.X, 48.0, Field.Y, 48.0, Field.Z, 48.0, Field.RADIUS, 10.0));
    int bare = Colors.blue(at(world, 48, 48));
    world.obstacle("drum", drum(40, 0));
    int wall = Colors.blue(Colors.lit(Palette.GLASS, 0, 0, 1));
    assertThat((double) Colors.blue(at(world, 48, 48)))
        .isCloseTo(bare + Palette.MESH_OPACITY * (wall - bare), within(2.0));
    // The light comes from the left, and no seam shows along a column.
    assertThat(Colors.blue(at(world, 36, 30))).isGreaterThan(Colors.blue(at(world, 72, 30)) + 10);
    int[] pixels = new Painter().paint(world).pixels;
    assertThat(IntStream.range(45, 155).map(y -> pixels[200 * y + 70]).distinct()).hasSize(1);
  }
}
