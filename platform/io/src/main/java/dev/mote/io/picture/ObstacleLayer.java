package dev.mote.io.picture;

import dev.mote.render.Palette;
import dev.mote.render.Snapshot;

/** Balls, and the faces of blocks: flat in 2D, and in 3D lit glass that tints what is behind. */
final class ObstacleLayer implements Layer {
  /** The thickness of an outline, in pens. */
  static final double RIM = 1.5;

  @Override
  public void draw(Snapshot snapshot, Camera camera, Canvas canvas) {
    boolean flat = snapshot.box.dimensions() == 2;
    float[] blocks = snapshot.solids.blocks;
    for (int at = 0; at < blocks.length; at += 6) {
      for (int axis = flat ? 2 : 0; axis < 3; axis++) {
        face(blocks, at, axis, flat, camera, canvas);
      }
    }
    float[] balls = snapshot.solids.balls;
    for (int at = 0; at < balls.length; at += 4) {
      ScreenPoint center = camera.project(balls[at], balls[at + 1], balls[at + 2]);
      ball(center, balls[at + 3] * camera.scale, flat, camera, canvas);
    }
  }

  private static void ball(
      ScreenPoint at, double radius, boolean flat, Camera camera, Canvas canvas) {
    double rim = RIM * camera.pen;
    double reach = radius + rim / 2 + 0.5;
    int left = canvas.column(at.x() - reach);
    int right = canvas.column(at.x() + reach + 1);
    int top = canvas.row(at.y() - reach);
    int bottom = canvas.row(at.y() + reach + 1);
    for (int y = top; y < bottom; y++) {
      double dy = (y + 0.5 - at.y()) / radius;
      for (int x = left; x < right; x++) {
        // A disc ends at a wrapped edge, and goes on at the other.
        if (flat && !camera.box.shows(camera.unproject(x + 0.5, y + 0.5, 0))) {
          continue;
        }
        double dx = (x + 0.5 - at.x()) / radius;
        double squared = dx * dx + dy * dy;
        double rise = Math.sqrt(Math.max(0, 1 - squared));
        double z = at.z() + rise * radius;
        if (squared < 1) {
          int color = flat ? Palette.OBSTACLE : Colors.lit(Palette.GLASS, dx, dy, rise);
          canvas.tint(x, y, z, color, flat ? 1 : Palette.GLASS_OPACITY);
        }
        double cover = rim / 2 + 0.5 - radius * Math.abs(Math.sqrt(squared) - 1);
        if (cover > 0) {
          canvas.tint(x, y, z, Palette.OBSTACLE_RIM, Math.min(cover, 1));
        }
      }
    }
  }

  /** Of a block's two faces across an axis, the one that looks at the eye. */
  private static void face(
      float[] blocks, int at, int axis, boolean flat, Camera camera, Canvas canvas) {
    ScreenPoint normal = camera.direction(axis);
    double side = normal.z() > 0 ? 1 : -1;
    int bits = side > 0 ? 1 << axis : 0;
    ScreenPoint origin = corner(blocks, at, bits, camera);
    ScreenPoint u = corner(blocks, at, bits | (1 << ((axis + 1) % 3)), camera).minus(origin);
    ScreenPoint v = corner(blocks, at, bits | (1 << ((axis + 2) % 3)), camera).minus(origin);
    int lit = Colors.lit(Palette.GLASS, side * normal.x(), side * normal.y(), side * normal.z());
    new Parallelogram(origin, u, v)
        .scan(
            canvas,
            (x, y, z, _, _) ->
                canvas.tint(
                    x, y, z, flat ? Palette.OBSTACLE : lit, flat ? 1 : Palette.GLASS_OPACITY));
  }

  private static ScreenPoint corner(float[] blocks, int at, int bits, Camera camera) {
    return camera.project(
        blocks[at + 3 * (bits & 1)],
        blocks[at + 1 + 3 * ((bits >> 1) & 1)],
        blocks[at + 2 + 3 * (bits >> 2)]);
  }
}
