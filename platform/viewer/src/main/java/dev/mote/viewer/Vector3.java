package dev.mote.viewer;

/** A point or a direction. In 2D, z is 0. */
record Vector3(double x, double y, double z) {
  /** The way that the eye looks at a 2D world. */
  static final Vector3 DOWN = new Vector3(0, 0, -1);

  double along(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  Vector3 plus(Vector3 other) {
    return new Vector3(x + other.x, y + other.y, z + other.z);
  }

  Vector3 times(double factor) {
    return new Vector3(x * factor, y * factor, z * factor);
  }

  double length() {
    return Math.sqrt(x * x + y * y + z * z);
  }
}
