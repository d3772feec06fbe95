package dev.mote.core.world;

import dev.mote.api.Box;
import dev.mote.api.Field;
import dev.mote.api.Lattice;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.core.model.WorldState;
import java.util.List;

/** The sites of a lattice, numbered within a unit cell first, and then along x, y and z. */
final class LatticeSites {
  /** A box of n spacings holds n cells, though rounding may leave it a hair short. */
  private static final double ROUNDING = 1e-9;

  private final WorldState state;
  private final double[][] basis;
  private final double[] corner = new double[3];
  private final double[] side = new double[3];
  private final int[] cells = new int[3];
  private final long count;

  LatticeSites(Lattice lattice, WorldState state) {
    this.state = state;
    Box box = state.box();
    basis = basis(lattice.kind());
    if (basis[0].length != box.dimensions()) {
      throw new MoteException(
          "a "
              + lattice.kind().word()
              + " lattice is "
              + basis[0].length
              + "D, and this world is "
              + box.dimensions()
              + "D; use "
              + (box.dimensions() == 2 ? "square or hex" : "cubic, bcc or fcc"));
    }
    double sites = basis.length;
    for (int axis = 0; axis < box.dimensions(); axis++) {
      corner[axis] = bound("min", lattice.min(), box, axis, box.origin(axis));
      double extent = bound("max", lattice.max(), box, axis, box.max(axis)) - corner[axis];
      if (extent < 0) {
        throw new MoteException("the lattice's max is below its min along " + "xyz".charAt(axis));
      }
      side[axis] =
          lattice.spacing() * (lattice.kind() == Lattice.Kind.HEX && axis == 1 ? Math.sqrt(3) : 1);
      double whole = Math.floor(extent / side[axis] + ROUNDING);
      cells[axis] = (int) whole;
      sites *= whole;
    }
    state.particles.rows.requireRoomFor(sites);
    count = (long) sites;
  }

  private static double bound(
      String what, List<Double> given, Box box, int axis, double otherwise) {
    if (given.isEmpty()) {
      return otherwise;
    }
    box.requireOnePerAxis(what, given.size());
    return Require.finite(what, given.get(axis));
  }

  private static double[][] basis(Lattice.Kind kind) {
    return switch (kind) {
      case SQUARE -> new double[][] {{.5, .5}};
      case HEX -> new double[][] {{.25, .25}, {.75, .75}};
      case CUBIC -> new double[][] {{.5, .5, .5}};
      case BCC -> new double[][] {{.25, .25, .25}, {.75, .75, .75}};
      case FCC ->
          new double[][] {{.25, .25, .25}, {.75, .75, .25}, {.75, .25, .75}, {.25, .75, .75}};
    };
  }

  long count() {
    return count;
  }

  void place(int row, int site) {
    double[] within = basis[site % basis.length];
    int cell = site / basis.length;
    for (int axis = 0; axis < within.length; axis++) {
      state.setter.setUp(
          Field.position(axis),
          row,
          corner[axis] + (cell % cells[axis] + within[axis]) * side[axis]);
      cell /= cells[axis];
    }
    state.setter.place(row);
  }
}
