package dev.mote.api;

import java.util.List;
import java.util.Set;

/**
 * One double that every particle has. Use the constants, or get one from {@link World#addField}.
 *
 * @param name what scripts call it; a hidden field's name starts with {@code #}
 * @param index its place among its world's fields
 */
public record Field(String name, int index) {
  public static final Field ID = new Field("id", 0);
  public static final Field X = new Field("x", 1);
  public static final Field Y = new Field("y", 2);
  public static final Field Z = new Field("z", 3);
  public static final Field VX = new Field("vx", 4);
  public static final Field VY = new Field("vy", 5);
  public static final Field VZ = new Field("vz", 6);
  public static final Field FX = new Field("fx", 7);
  public static final Field FY = new Field("fy", 8);
  public static final Field FZ = new Field("fz", 9);
  public static final Field MASS = new Field("mass", 10);
  public static final Field RADIUS = new Field("radius", 11);
  public static final Field TYPE = new Field("type", 12);

  /** The fields that every world has, by index. The last three are the hidden {@link #image}s. */
  public static final List<Field> BUILT_IN =
      List.of(
          ID,
          X,
          Y,
          Z,
          VX,
          VY,
          VZ,
          FX,
          FY,
          FZ,
          MASS,
          RADIUS,
          TYPE,
          new Field("#imageX", 13),
          new Field("#imageY", 14),
          new Field("#imageZ", 15));

  /** Names that mean something else on a particle, or in a view. */
  public static final Set<String> RESERVED =
      Set.of(
          "speed", "alive", "remove", "constructor", "toJSON", "toString", "valueOf", "__proto__");

  public static Field position(int axis) {
    return BUILT_IN.get(X.index + axis);
  }

  public static Field velocity(int axis) {
    return BUILT_IN.get(VX.index + axis);
  }

  public static Field force(int axis) {
    return BUILT_IN.get(FX.index + axis);
  }

  /** The hidden count of box lengths that wrapping has taken off a coordinate. */
  public static Field image(int axis) {
    return BUILT_IN.get(TYPE.index + 1 + axis);
  }

  public boolean isPosition() {
    return index >= X.index && index <= Z.index;
  }

  public boolean isVelocity() {
    return index >= VX.index && index <= VZ.index;
  }

  public boolean isForce() {
    return index >= FX.index && index <= FZ.index;
  }

  /** Whether this is z, vz or fz, which in 2D read 0 and ignore writes. */
  public boolean isAlongZ() {
    return index == Z.index || index == VZ.index || index == FZ.index;
  }

  public boolean isBuiltIn() {
    return index < BUILT_IN.size();
  }

  /** Whether scripts, files and hashes leave it out. */
  public boolean isHidden() {
    return name.startsWith("#");
  }
}
