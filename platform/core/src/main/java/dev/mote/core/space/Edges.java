package dev.mote.core.space;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Require;
import dev.mote.core.particles.IntList;
import dev.mote.core.particles.Limits;
import dev.mote.core.particles.ParticleFault;
import dev.mote.core.particles.Particles;
import dev.mote.core.particles.Strays;

/** Brings particles back into the box: around a wrapped edge, or off a wall. */
public final class Edges {
  private final Particles particles;
  private final Strays strays;
  private long settledEdits = -1;

  public Edges(Particles particles, Strays strays) {
    this.particles = particles;
    this.strays = strays;
  }

  /** Sets one coordinate, wrapped if its axis is. */
  public void place(Box box, int axis, int row, double x) {
    double origin = box.origin(axis);
    double inside = x;
    if (box.wraps(axis) && !(x >= origin && x < box.max(axis))) {
      double size = box.size(axis);
      double offset = (x - origin) % size;
      inside = origin + (offset < 0 ? offset + size : offset);
      // Rounding can land on the upper face, which belongs to the next image.
      inside = inside < box.max(axis) ? inside : origin;
      Field image = Field.image(axis);
      particles.set(image, row, particles.get(image, row) + Math.rint((x - inside) / size));
    }
    particles.set(Field.position(axis), row, inside);
  }

  /** Wraps positions, and fails if one is not finite. Walls are left to {@link #apply}. */
  public void wrap(Box box) {
    if (settledEdits != particles.edits().positions()) {
      for (int axis = 0; axis < box.dimensions(); axis++) {
        wrap(box, axis);
      }
      settledEdits = particles.edits().positions();
    }
  }

  /**
   * Wraps positions and mirrors them at walls; fails if one is not finite, or far beyond a wall.
   */
  public void apply(Box box, double bounce) {
    for (int axis = 0; axis < box.dimensions(); axis++) {
      if (box.edge(axis) == Edge.WALL) {
        mirror(box, axis, bounce);
      } else {
        wrap(box, axis);
      }
    }
    settledEdits = particles.edits().positions();
  }

  /** Wraps or clamps the particles into a new box, and keeps their unwrapped positions. */
  public void refit(Box old, Box box) {
    for (int axis = 0; axis < box.dimensions(); axis++) {
      Field image = Field.image(axis);
      Field position = Field.position(axis);
      double scale = old.size(axis) / box.size(axis);
      for (int row = 0; row < particles.count(); row++) {
        particles.set(image, row, particles.get(image, row) * scale);
        double x = particles.get(position, row);
        boolean wall = box.edge(axis) == Edge.WALL;
        place(box, axis, row, wall ? Math.clamp(x, box.origin(axis), box.max(axis)) : x);
      }
    }
  }

  private void wrap(Box box, int axis) {
    Field position = Field.position(axis);
    IntList rows =
        box.wraps(axis)
            ? strays.outside(position, box.origin(axis), Math.nextDown(box.max(axis)))
            : strays.notFinite(position);
    requireFinite(position, rows);
    for (int i = 0; i < rows.size(); i++) {
      place(box, axis, rows.get(i), particles.get(position, rows.get(i)));
    }
  }

  private void mirror(Box box, int axis, double bounce) {
    Field position = Field.position(axis);
    Field velocity = Field.velocity(axis);
    double low = box.origin(axis);
    double high = box.max(axis);
    IntList rows = strays.outside(position, low, high);
    requireFinite(position, rows);
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.get(i);
      double x = particles.get(position, row);
      if (x < low - box.size(axis) || x > high + box.size(axis)) {
        throw escape(position, low - box.size(axis), high + box.size(axis));
      }
      double face = x < low ? low : high;
      particles.set(position, row, Math.clamp(face + (face - x), low, high));
      particles.set(velocity, row, -bounce * particles.get(velocity, row));
    }
  }

  private void requireFinite(Field position, IntList rows) {
    for (int i = 0; i < rows.size(); i++) {
      if (!Double.isFinite(particles.get(position, rows.get(i)))) {
        Limits.checkAll(position, particles, strays);
      }
    }
  }

  private ParticleFault escape(Field position, double least, double most) {
    int row = strays.first(strays.outside(position, least, most));
    return new ParticleFault(
        particles.id(row),
        "it landed more than a box beyond a wall, at "
            + position.name()
            + " = "
            + Require.text(particles.get(position, row))
            + "; try a smaller dt");
  }
}
