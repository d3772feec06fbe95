package dev.mote.io.picture;

import dev.mote.render.Palette;
import dev.mote.render.Snapshot;

/** The edges of the box. */
final class OutlineLayer implements Layer {
  @Override
  public void draw(Snapshot snapshot, Camera camera, Canvas canvas) {
    int dimensions = snapshot.box.dimensions();
    for (int corner = 0; corner < 1 << dimensions; corner++) {
      for (int axis = 0; axis < dimensions; axis++) {
        int other = corner | (1 << axis);
        if (other != corner) {
          canvas.line(at(camera, corner), at(camera, other), 1.5 * camera.pen, Palette.OUTLINE);
        }
      }
    }
  }

  /** A corner has a bit for each axis, set at the far face. */
  private static ScreenPoint at(Camera camera, int corner) {
    double[] size = camera.size;
    return camera.project(
        (corner & 1) * size[0], ((corner >> 1) & 1) * size[1], (corner >> 2) * size[2]);
  }
}
