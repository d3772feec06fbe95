package dev.mote.api;

/**
 * One particle. Outside a stage it is a live handle, which throws once the particle or its world is
 * gone. In a {@link Callback} it is a view that is valid only during the call, and refuses what the
 * stage may not do.
 */
public interface Particle {
  double get(Field field);

  void set(Field field, double value);

  /** Deletes it: at once by hand, and in a particle stage when the stage ends. */
  void remove();

  /** Whether the particle and its world still exist. */
  boolean alive();

  /** Its coordinate as if no edge had wrapped it. */
  double unwrapped(int axis);

  /** Whether it is beyond the box. */
  boolean outside();

  default long id() {
    return (long) get(Field.ID);
  }

  /** Adds to a field. */
  default void add(Field field, double amount) {
    set(field, get(field) + amount);
  }

  default double x() {
    return get(Field.X);
  }

  default double y() {
    return get(Field.Y);
  }

  default double z() {
    return get(Field.Z);
  }
}
