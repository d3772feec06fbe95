package dev.mote.io.picture;

import dev.mote.render.Palette;
import dev.mote.render.Snapshot;
import java.util.function.Function;

/** Straight lines of one colour, six numbers each. The thickness is in pens. */
record LineLayer(Function<Snapshot, float[]> lines, double thickness, int color) implements Layer {
  static final Layer LINKS = new LineLayer(snapshot -> snapshot.links, 1, Palette.LINK);
  static final Layer OBSTACLE_EDGES =
      new LineLayer(snapshot -> snapshot.solids.edges, ObstacleLayer.RIM, Palette.OBSTACLE_RIM);

  @Override
  public void draw(Snapshot snapshot, Camera camera, Canvas canvas) {
    float[] ends = lines.apply(snapshot);
    for (int at = 0; at < ends.length; at += 6) {
      ScreenPoint from = camera.project(ends[at], ends[at + 1], ends[at + 2]);
      ScreenPoint to = camera.project(ends[at + 3], ends[at + 4], ends[at + 5]);
      canvas.line(from, to, thickness * camera.pen, color);
    }
  }
}
