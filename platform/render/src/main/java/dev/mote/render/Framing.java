package dev.mote.render;

import dev.mote.api.Box;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The upright region of the world that a camera keeps in view. It only grows while a box changes by
 * degrees, so that one sees the box breathe or shear, and the particles keep their size.
 *
 * @param first the box with which the scene began
 * @param min the lowest corner, in the world's units
 */
public record Framing(Box first, Box latest, Vector3 min, Vector3 max) {
  /** A side or a corner that moves by this share of a side between frames begins another scene. */
  private static final double JUMP = 0.25;

  /** Just encloses a box. */
  public static Framing of(Box box) {
    return new Framing(box, box, corner(box, box::lowest), corner(box, box::highest));
  }

  private static Vector3 corner(Box box, IntToDoubleFunction along) {
    double z = box.dimensions() == 3 ? along.applyAsDouble(2) : 0;
    return new Vector3(along.applyAsDouble(0), along.applyAsDouble(1), z);
  }

  /** The framing of the frame after this one. */
  public Framing following(Box next) {
    Framing own = of(next);
    return leadsTo(next)
        ? new Framing(first, next, min.combine(own.min, Math::min), max.combine(own.max, Math::max))
        : own;
  }

  /** The tilt does not count, since under shear it may flip at any time. */
  private boolean leadsTo(Box next) {
    return next.dimensions() == latest.dimensions()
        && IntStream.range(0, next.dimensions())
            .allMatch(axis ->
                Math.abs(next.size(axis) - latest.size(axis)) < JUMP * latest.size(axis)
                    && Math.abs(next.origin(axis) - latest.origin(axis))
                        < JUMP * latest.size(axis));
  }

  /** In the units of a snapshot of the latest box. */
  public Vector3 middle() {
    return Vector3.of(new DrawnBox(latest).place(min.plus(max).times(0.5).toArray()));
  }

  /** In the units of a snapshot of the latest box. */
  public Vector3 sides() {
    double unit = new DrawnBox(latest).unit;
    return max.combine(min, (high, low) -> (high - low) / unit);
  }
}
