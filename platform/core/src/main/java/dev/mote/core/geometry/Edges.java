package dev.mote.core.geometry;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Require;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.BoundsScan;
import dev.mote.core.particles.Chunks;
import dev.mote.core.particles.Limits;
import dev.mote.core.particles.ParticleFault;
import dev.mote.core.particles.Particles;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings particles back into the box: around a wrapped edge, or off a wall. */
public final class Edges {
  private final Particles particles;

  public final BoundsScan scan;
  private long settledEdits = -1;

  /** Where the last survey found a particle to bring back; it holds while no one else edits. */
  private final Chunks crossed;

  private long surveyedEdits = -1;
  private final double[][] surveyed = {{}, {}, {}};
  private final double[] least = new double[3];
  private final double[] most = new double[3];
  private int dimensions;

  public Edges(Particles particles, Workers workers) {
    this.particles = particles;
    this.scan = new BoundsScan(particles, workers);
    this.crossed = new Chunks(workers);
  }

  /**
   * Returns whether positions have changed. If so, {@link #survey} or {@link ImagePositions#place}
   * must then see every row, and the edges will look again only where it found something.
   */
  public boolean beginSurvey(Box box) {
    if (settledEdits == particles.edits.positions()) {
      return false;
    }
    dimensions = box.dimensions();
    for (int axis = 0; axis < dimensions; axis++) {
      surveyed[axis] = particles.read(Field.position(axis));
      least[axis] = least(box, axis);
      most[axis] = most(box, axis);
    }
    crossed.clear(particles.count());
    surveyedEdits = particles.edits.positions();
    return true;
  }

  /** Notes the chunks in a stretch that have a row to bring back. Threads may call it at once. */
  public void survey(int from, int to) {
    for (int start = from; start < to; start += Workers.CHUNK) {
      int end = Math.min(to, start + Workers.CHUNK);
      for (int axis = 0; axis < dimensions; axis++) {
        if (!scan.none(surveyed[axis], least[axis], most[axis], start, end)) {
          noteCrossing(start);
        }
      }
    }
  }

  void noteCrossing(int row) {
    crossed.add(row);
  }

  /** The chunks that failed the last survey, or null if more than the edges have edited since. */
  @Nullable Chunks crossed() {
    return surveyedEdits == particles.edits.positions() ? crossed : null;
  }

  static double least(Box box, int axis) {
    return box.edge(axis) == Edge.OPEN ? -Double.MAX_VALUE : box.origin(axis);
  }

  static double most(Box box, int axis) {
    return switch (box.edge(axis)) {
      case OPEN -> Double.MAX_VALUE;
      case WALL -> box.max(axis);
      case WRAP -> Math.nextDown(box.max(axis));
    };
  }

  /**
   * A stored coordinate as if no edge had wrapped it, from the image counts. It is 0 along z in 2D.
   */
  public static double unwrapped(
      Box box, int axis, double coordinate, double imageX, double imageY, double imageZ) {
    return axis < box.dimensions() ? coordinate + box.translation(axis, imageX, imageY, imageZ) : 0;
  }

  /** Brings points that are less than a box outside back in. They have no image counts. */
  public void wrapPoints(Box box, List<Field> points) {
    for (int axis = 0; axis < box.dimensions(); axis++) {
      if (box.wraps(axis)) {
        double low = least(box, axis);
        double high = most(box, axis);
        double[] x = particles.write(points.get(axis));
        IntArrayList rows = scan.outside(points.get(axis), low, high);
        for (int i = 0; i < rows.size(); i++) {
          int row = rows.getInt(i);
          x[row] = Math.clamp(x[row] + (x[row] < low ? 1 : -1) * box.size(axis), low, high);
        }
      }
    }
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
    if (settledEdits != particles.edits.positions()) {
      Chunks among = crossed();
      for (int axis = 0; axis < box.dimensions(); axis++) {
        wrap(box, axis, among);
      }
      settle(among);
    }
  }

  /**
   * Wraps positions and mirrors them at walls; fails if one is not finite, or far beyond a wall.
   */
  public void apply(Box box, double bounce) {
    Chunks among = crossed();
    for (int axis = 0; axis < box.dimensions(); axis++) {
      if (box.edge(axis) == Edge.WALL) {
        mirror(box, axis, bounce, among);
      } else {
        wrap(box, axis, among);
      }
    }
    settle(among);
  }

  /** Says that since the last {@link #wrap} particles may have changed rows, but none has moved. */
  public void noneMoved() {
    settledEdits = particles.edits.positions();
  }

  private void settle(@Nullable Chunks among) {
    settledEdits = particles.edits.positions();
    surveyedEdits = among == null ? -1 : settledEdits;
  }

  /** Wraps or clamps the particles into a new box, whose lengths their image counts now count. */
  public void refit(Box box) {
    surveyedEdits = -1;
    for (int axis = 0; axis < box.dimensions(); axis++) {
      Field position = Field.position(axis);
      for (int row = 0; row < particles.count(); row++) {

        double x = particles.get(position, row);
        boolean wall = box.edge(axis) == Edge.WALL;
        place(box, axis, row, wall ? Math.clamp(x, box.origin(axis), box.max(axis)) : x);
      }
    }
  }

  private void wrap(Box box, int axis, @Nullable Chunks among) {
    Field position = Field.position(axis);
    IntArrayList rows =
        box.wraps(axis)
            ? scan.outside(position, least(box, axis), most(box, axis), among)
            : scan.outside(position, -Double.MAX_VALUE, Double.MAX_VALUE, among);
    requireFinite(position, rows);
    for (int i = 0; i < rows.size(); i++) {
      place(box, axis, rows.getInt(i), particles.get(position, rows.getInt(i)));
    }
  }

  private void mirror(Box box, int axis, double bounce, @Nullable Chunks among) {
    Field position = Field.position(axis);
    Field velocity = Field.velocity(axis);
    double low = box.origin(axis);
    double high = box.max(axis);
    IntArrayList rows = scan.outside(position, low, high, among);
    requireFinite(position, rows);
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.getInt(i);
      double x = particles.get(position, row);
      if (x < low - box.size(axis) || x > high + box.size(axis)) {
        throw escape(position, low - box.size(axis), high + box.size(axis));
      }
      double face = x < low ? low : high;
      particles.set(position, row, Math.clamp(face + (face - x), low, high));
      particles.set(velocity, row, -bounce * particles.get(velocity, row));
    }
  }

  private void requireFinite(Field position, IntArrayList rows) {
    for (int i = 0; i < rows.size(); i++) {
      if (!Double.isFinite(particles.get(position, rows.getInt(i)))) {
        Limits.checkAll(position, particles, scan);
      }
    }
  }

  private ParticleFault escape(Field position, double least, double most) {
    int row = scan.first(scan.outside(position, least, most));
    return new ParticleFault(
        particles.id(row),
        "it landed more than a box beyond a wall, at "
            + position.name()
            + " = "
            + Require.text(particles.get(position, row))
            + "; try a smaller dt");
  }
}
