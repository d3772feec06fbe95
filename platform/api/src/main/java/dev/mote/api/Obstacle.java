package dev.mote.api;

/**
 * A live handle on a solid that moving particles cannot enter. It throws once the obstacle is gone.
 */
public interface Obstacle {
  /** A solid's form. Its points have one coordinate for each axis; treat them as read-only. */
  @SuppressWarnings("ArrayRecordComponent")
  sealed interface Shape {
    /** A disc or a sphere. */
    record Ball(double[] center, double radius) implements Shape {}

    /** A rectangle or a cuboid along the axes. */
    record Block(double[] min, double[] max) implements Shape {}

    /** In 2D: a wall with no thickness. */
    record Segment(double[] from, double[] to) implements Shape {}
  }

  String name();

  /** Its form where it is now. */
  Shape shape();

  /** The share of its speed into the surface with which a particle leaves it. */
  double bounce();

  /** Coulomb's coefficient: the most impulse along the surface for each unit across it. */
  double friction();

  double[] velocity();

  /** Sets the velocity at which {@code move} carries it along. */
  void setVelocity(double... velocity);

  /** The momentum that it has taken from particles so far. */
  double[] impulse();

  void remove();
}
