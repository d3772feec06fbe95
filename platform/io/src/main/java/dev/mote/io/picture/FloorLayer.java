package dev.mote.io.picture;

import dev.mote.render.Palette;
import dev.mote.render.Snapshot;

/** The inside of a flat box, or the floor of a 3D one, with its reddening cells. */
final class FloorLayer implements Layer {
  @Override
  public void draw(Snapshot snapshot, Camera camera, Canvas canvas) {
    ScreenPoint origin = camera.project(0, 0, 0);
    ScreenPoint alongX = camera.project(1, 0, 0);
    ScreenPoint alongY = camera.project(0, 1, 0);
    double xx = alongX.x() - origin.x();
    double xy = alongX.y() - origin.y();
    double yx = alongY.x() - origin.x();
    double yy = alongY.y() - origin.y();
    // Each pixel is projected back. Seen edge on, none gets a finite place, and none is drawn.
    double inverse = 1 / (xx * yy - xy * yx);
    for (int row = 0; row < canvas.height; row++) {
      double down = row + 0.5 - origin.y();
      for (int column = 0; column < canvas.width; column++) {
        double across = column + 0.5 - origin.x();
        double x = (across * yy - down * yx) * inverse;
        double y = (down * xx - across * xy) * inverse;
        if (camera.box.isOnFloor(x, y)) {
          canvas.pixels[row * canvas.width + column] =
              snapshot.view.cells() ? cellColor(snapshot, x, y) : Palette.BOX;
        }
      }
    }
  }

  private static int cellColor(Snapshot snapshot, double x, double y) {
    int column = Math.min((int) (x / snapshot.cell), snapshot.cellsAlongX - 1);
    int row = Math.min((int) (y / snapshot.cell), snapshot.cellsAlongY - 1);
    int held = snapshot.occupancy[row * snapshot.cellsAlongX + column];
    return held == 0
        ? Palette.BOX
        : Colors.mix(Palette.BOX, Palette.CELL, Palette.redness(held, snapshot.fullest));
  }
}
