package dev.mote.viewer;

/** A point or a direction. In 2D, z is 0. */
record Triple(double x, double y, double z) {
  /** The way that the eye looks at a 2D world. */
  static final Triple DOWN = new Triple(0, 0, -1);

  double along(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  Triple plus(Triple other) {
    return new Triple(x + other.x, y + other.y, z + other.z);
  }

  Triple times(double factor) {
    return new Triple(x * factor, y * factor, z * factor);
  }

  double length() {
    return Math.sqrt(x * x + y * y + z * z);
  }
}
