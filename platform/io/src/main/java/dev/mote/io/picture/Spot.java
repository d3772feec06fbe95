package dev.mote.io.picture;

/** A place in a picture, in pixels: x to the right, y down, and z towards the eye. */
record Spot(double x, double y, double z) {
  /** A place in front of the whole scene. */
  static Spot onTop(double x, double y) {
    return new Spot(x, y, Float.MAX_VALUE);
  }

  Spot minus(Spot other) {
    return new Spot(x - other.x, y - other.y, z - other.z);
  }
}
