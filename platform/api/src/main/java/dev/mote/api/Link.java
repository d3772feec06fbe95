package dev.mote.api;

import java.util.List;

/**
 * A bond between two, three or four particles, with numbers of its own. Outside a stage it is a
 * live handle, which throws once the link is gone; in a {@link Callback} it is a read-only view.
 */
public interface Link {
  Particle a();

  Particle b();

  /** Its particles, in the order given. The first two are {@link #a} and {@link #b}. */
  default List<Particle> ends() {
    return List.of(a(), b());
  }

  /** The names of its numbers, which are those of its whole set. The first is {@code rest}. */
  List<String> names();

  /**
   * One of its numbers: 0 if only other links of its set were given it. Unknown names are refused.
   */
  double get(String name);

  /** Sets a number, which may be new to its set. */
  void set(String name, double value);

  /** Breaks it: at once by hand, and in {@code eachPair} when the stage ends. */
  void remove();

  /** Whether it and all its particles still exist. */
  boolean alive();
}
