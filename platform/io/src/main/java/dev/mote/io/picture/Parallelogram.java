package dev.mote.io.picture;

/**
 * A parallelogram of the scene as it appears in a picture: one corner, and the two sides from it.
 */
record Parallelogram(ScreenPoint origin, ScreenPoint u, ScreenPoint v) {
  /** Is told of a pixel, its depth, and how far it lies along each side, from 0 up to 1. */
  interface Shader {
    void shade(int x, int y, double z, double s, double t);
  }

  /** The box's section at a place on one edge. Its sides follow the other two edges, in order. */
  static Parallelogram across(Camera camera, int axis, double place) {
    return new Parallelogram(
        camera.project(camera.box.alongEdge(axis, place)),
        side(camera, axis == 0 ? 1 : 0),
        side(camera, axis == 2 ? 1 : 2));
  }

  private static ScreenPoint side(Camera camera, int axis) {
    return camera
        .project(camera.box.alongEdge(axis, camera.box.size(axis)))
        .minus(camera.project(0, 0, 0));
  }

  /** Projects each pixel back. Seen edge on, none gets a finite place, and none is shaded. */
  void scan(Canvas canvas, Shader shader) {
    int left = canvas.column(origin.x() + Math.min(u.x(), 0) + Math.min(v.x(), 0));
    int right = canvas.column(origin.x() + Math.max(u.x(), 0) + Math.max(v.x(), 0) + 1);
    int top = canvas.row(origin.y() + Math.min(u.y(), 0) + Math.min(v.y(), 0));
    int bottom = canvas.row(origin.y() + Math.max(u.y(), 0) + Math.max(v.y(), 0) + 1);
    double inverse = 1 / (u.x() * v.y() - u.y() * v.x());
    for (int y = top; y < bottom; y++) {
      double down = y + 0.5 - origin.y();
      for (int x = left; x < right; x++) {
        double across = x + 0.5 - origin.x();
        double s = (across * v.y() - down * v.x()) * inverse;
        double t = (down * u.x() - across * u.y()) * inverse;
        if (s >= 0 && s < 1 && t >= 0 && t < 1) {
          shader.shade(x, y, origin.z() + s * u.z() + t * v.z(), s, t);
        }
      }
    }
  }
}
