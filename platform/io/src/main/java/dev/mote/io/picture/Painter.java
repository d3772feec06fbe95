package dev.mote.io.picture;

import dev.mote.api.World;
import dev.mote.render.Framing;
import dev.mote.render.Palette;
import dev.mote.render.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws the frames of one file. The first sets the size, and later scenes are fitted into it. */
final class Painter {
  /** Several to a pixel at the usual width: more would cost memory and show nothing new. */
  private static final int MOST_PARTICLES = 4_000_000;

  /** From the bottom up. */
  private static final List<Layer> FLAT_LAYERS =
      List.of(
          new FloorLayer(),
          new GridLayer(),
          new ObstacleLayer(),
          new MeshLayer(),
          LineLayer.OBSTACLE_EDGES,
          LineLayer.LINKS,
          new ParticleLayer(),
          Painter::drawOutline,
          new FooterLayer());

  /** In 3D the particles go early, since their depths decide what they hide. */
  private static final List<Layer> DEEP_LAYERS =
      List.of(
          new FloorLayer(),
          new GridLayer(),
          new ParticleLayer(),
          LineLayer.LINKS,
          new ObstacleLayer(),
          new MeshLayer(),
          LineLayer.OBSTACLE_EDGES,
          Painter::drawOutline,
          new FooterLayer());

  private @Nullable Canvas canvas;
  private @Nullable Framing framing;

  /** The picture, which lasts until the next call. */
  Canvas paint(World world) {
    Snapshot snapshot = new Snapshot(world, world.view(), MOST_PARTICLES);
    if (canvas == null) {
      canvas = new Canvas(snapshot.view.width(), Camera.fittingHeight(snapshot));
    }
    canvas.clear();
    framing = framing == null ? Framing.of(snapshot.box) : framing.following(snapshot.box);
    Camera camera = new Camera(snapshot, framing, canvas.width, canvas.height);
    for (Layer layer : snapshot.box.dimensions() == 2 ? FLAT_LAYERS : DEEP_LAYERS) {
      layer.draw(snapshot, camera, canvas);
    }
    return canvas;
  }

  private static void drawOutline(Snapshot snapshot, Camera camera, Canvas canvas) {
    for (double[][] ends : snapshot.outline()) {
      ScreenPoint from = camera.project(ends[0][0], ends[0][1], ends[0][2]);
      ScreenPoint to = camera.project(ends[1][0], ends[1][1], ends[1][2]);
      canvas.line(from, to, 1.5 * camera.pen, Palette.OUTLINE);
    }
  }
}
