package dev.mote.render;

import java.util.function.DoubleBinaryOperator;

/** A point or a direction. In 2D, z is 0. */
public record Vector3(double x, double y, double z) {
  /** The way that the eye looks at a 2D world. */
  public static final Vector3 DOWN = new Vector3(0, 0, -1);

  static final Vector3 ZERO = new Vector3(0, 0, 0);

  /** The three numbers that start at an index. */
  static Vector3 at(float[] numbers, int index) {
    return new Vector3(numbers[index], numbers[index + 1], numbers[index + 2]);
  }

  public static Vector3 of(double[] parts) {
    return new Vector3(parts[0], parts[1], parts[2]);
  }

  public static Vector3 onAxis(int axis, double length) {
    return new Vector3(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
  }

  public double[] toArray() {
    return new double[] {x, y, z};
  }

  public double along(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  public Vector3 plus(Vector3 other) {
    return new Vector3(x + other.x, y + other.y, z + other.z);
  }

  public Vector3 minus(Vector3 other) {
    return new Vector3(x - other.x, y - other.y, z - other.z);
  }

  public Vector3 times(double factor) {
    return new Vector3(x * factor, y * factor, z * factor);
  }

  Vector3 combine(Vector3 other, DoubleBinaryOperator each) {
    return new Vector3(
        each.applyAsDouble(x, other.x),
        each.applyAsDouble(y, other.y),
        each.applyAsDouble(z, other.z));
  }

  public double dot(Vector3 other) {
    return x * other.x + y * other.y + z * other.z;
  }

  public Vector3 cross(Vector3 other) {
    return new Vector3(
        y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  public double length() {
    return Math.sqrt(dot(this));
  }

  public Vector3 unit() {
    return times(1 / length());
  }
}
