package dev.mote.io.picture;

import dev.mote.render.DrawnGrid;
import dev.mote.render.Palette;
import dev.mote.render.Snapshot;

/** The view's background: the whole of a flat box, and in 3D a slice that hides what is behind. */
final class GridLayer implements Layer {
  /** In pens. The slice lies this much deeper, so that lines in its own plane are drawn whole. */
  private static final double SETBACK = 2;

  @Override
  public void draw(Snapshot snapshot, Camera camera, Canvas canvas) {
    snapshot.grid.ifPresent(grid ->
        Parallelogram.across(camera, grid.slice.axis(), grid.place)
            .scan(
                canvas,
                (x, y, z, s, t) ->
                    canvas.cover(x, y, z - SETBACK * camera.pen, color(grid, s, t))));
  }

  private static int color(DrawnGrid grid, double s, double t) {
    int pixel = ((int) (t * grid.height)) * grid.width + (int) (s * grid.width);
    return Palette.GRID.get(Byte.toUnsignedInt(grid.levels[pixel]));
  }
}
