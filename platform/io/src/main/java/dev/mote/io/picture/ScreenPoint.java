package dev.mote.io.picture;

/** A place in a picture, in pixels: x to the right, y down, and z towards the eye. */
record ScreenPoint(double x, double y, double z) {
  /** A place in front of the whole scene. */
  static ScreenPoint onTop(double x, double y) {
    return new ScreenPoint(x, y, Float.MAX_VALUE);
  }

  ScreenPoint minus(ScreenPoint other) {
    return new ScreenPoint(x - other.x, y - other.y, z - other.z);
  }
}
