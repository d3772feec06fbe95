package dev.mote.io.picture;

import dev.mote.render.Palette;
import dev.mote.render.Snapshot;

/** The inside of a flat box, or the floor of a 3D one, with its reddening cells. */
final class FloorLayer implements Layer {
  @Override
  public void draw(Snapshot snapshot, Camera camera, Canvas canvas) {
    boolean cells = snapshot.view.cells() && snapshot.grid.isEmpty();
    double width = camera.box.size(0);
    double depth = camera.box.size(1);
    Parallelogram.across(camera, 2, 0)
        .scan(
            canvas,
            (x, y, _, s, t) ->
                canvas.pixels[y * canvas.width + x] =
                    cells ? cellColor(snapshot, s * width, t * depth) : Palette.BOX);
  }

  private static int cellColor(Snapshot snapshot, double x, double y) {
    int column = Math.min((int) (x / snapshot.cell), snapshot.cellsAlongX - 1);
    int row = Math.min((int) (y / snapshot.cell), snapshot.cellsAlongY - 1);
    int held = snapshot.occupancy[row * snapshot.cellsAlongX + column];
    return held == 0
        ? Palette.BOX
        : Palette.mix(Palette.BOX, Palette.CELL, Palette.redness(held, snapshot.fullest));
  }
}
