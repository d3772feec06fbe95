package dev.mote.core.model;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.core.geometry.Deformation;
import dev.mote.core.geometry.Edges;
import dev.mote.core.particles.Particles;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/**
 * Changes the box at once, also during a step, in ways that keep the particles' image counts true.
 */
public final class BoxChanges {
  private final WorldState state;
  private final Particles particles;
  private final Deformation deformation;
  private final double[][] points = {{}, {}, {}};

  BoxChanges(WorldState state) {
    this.state = state;
    particles = state.particles;
    deformation = new Deformation(state.workers);
  }

  /** See {@code World.deform}. The neighbour lists find out for themselves whether they hold. */
  public void deform(Box to) {
    Box from = state.box();
    from.requireOnePerAxis("size", to.dimensions());
    for (int axis = 0; axis < from.dimensions(); axis++) {
      if (from.edge(axis) != to.edge(axis)) {
        throw new MoteException("deform cannot change the edges");
      }
    }
    if (from.equals(to)) {
      return;
    }
    state.settings.deform(to);
    deformation.set(from, to);
    carry(to, Edges.POSITIONS);
    for (int axis = 0; axis < to.dimensions(); axis++) {
      if (to.edge(axis) == Edge.WALL && deformation.moves(axis)) {
        keepAtWalls(from, to, axis);
      }
    }
    if (state.solids.isSweeping()) {
      carry(to, state.solids.pathStarts());
    }
  }

  private void carry(Box box, List<Field> columns) {
    for (int axis = 0; axis < box.dimensions(); axis++) {
      points[axis] = particles.read(columns.get(axis));
    }
    for (int axis = 0; axis < box.dimensions(); axis++) {
      if (deformation.moves(axis)) {
        deformation.carry(axis, points, particles.overwrite(columns.get(axis)), particles.count());
      }
    }
  }

  /** Rounding may leave a particle that was on a wall beyond it, where it would bounce. */
  private void keepAtWalls(Box from, Box to, int axis) {
    Field position = Field.position(axis);
    double rounding =
        4
            * Math.ulp(
                Math.abs(from.origin(axis))
                    + Math.abs(to.origin(axis))
                    + from.size(axis)
                    + to.size(axis));
    IntArrayList rows = state.edges.scan.outside(position, to.origin(axis), to.max(axis));
    for (int i = 0; i < rows.size(); i++) {
      double x = particles.get(position, rows.getInt(i));
      double inside = Math.clamp(x, to.origin(axis), to.max(axis));
      if (Math.abs(x - inside) <= rounding) {
        particles.set(position, rows.getInt(i), inside);
      }
    }
  }

  /** See {@code World.flip}. */
  public void flip() {
    Box from = state.box();
    Box to = from.flipped();
    if (from.equals(to)) {
      return;
    }
    state.settings.deform(to);
    // The old vectors in terms of the new: b = b' + ba a, and c = c' + cb b' + ca a.
    double ba = Math.rint((from.xy() - to.xy()) / to.size(0));
    double cb = Math.rint((from.yz() - to.yz()) / to.size(1));
    double ca = Math.rint((from.xz() - to.xz() - cb * to.xy()) / to.size(0));
    addImages(0, ba, 1);
    addImages(0, ca, 2);
    addImages(1, cb, 2);
    for (int row = 0; row < particles.count(); row++) {
      state.edges.place(to, row);
    }
    state.grids.flip(ba, ca, cb);
    state.neighbours.forget();
  }

  private void addImages(int axis, double times, int other) {
    if (times != 0) {
      double[] added = particles.read(Field.image(other));
      double[] images = particles.write(Field.image(axis));
      for (int row = 0; row < particles.count(); row++) {
        images[row] += times * added[row];
      }
    }
  }
}
