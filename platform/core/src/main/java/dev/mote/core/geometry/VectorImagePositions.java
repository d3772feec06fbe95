package dev.mote.core.geometry;

import static jdk.incubator.vector.VectorOperators.LE;

import dev.mote.kernel.call.Blocks;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Places the usual rows for {@link ImagePositions}: those within a squared distance of their
 * anchors, whose sites are their positions. Each loop returns the start of the first vector with
 * any other row, or else {@code to}. All axes go in one loop, to keep the memory busy.
 */
final class VectorImagePositions {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

  private VectorImagePositions() {}

  static int placeUsual(
      ImagePositions.Axis x, ImagePositions.Axis y, double near, int from, int to) {
    for (int row = from; row < to; row += Blocks.WIDTH) {
      DoubleVector px = DoubleVector.fromArray(SPECIES, x.positions, row);
      DoubleVector py = DoubleVector.fromArray(SPECIES, y.positions, row);
      DoubleVector dx = px.sub(DoubleVector.fromArray(SPECIES, x.anchors, row));
      DoubleVector dy = py.sub(DoubleVector.fromArray(SPECIES, y.anchors, row));
      px.intoArray(x.sites, row);
      py.intoArray(y.sites, row);
      if (!dx.mul(dx).add(dy.mul(dy)).compare(LE, near).allTrue()) {
        return row;
      }
    }
    return to;
  }

  static int placeUsual(
      ImagePositions.Axis x,
      ImagePositions.Axis y,
      ImagePositions.Axis z,
      double near,
      int from,
      int to) {
    for (int row = from; row < to; row += Blocks.WIDTH) {
      DoubleVector px = DoubleVector.fromArray(SPECIES, x.positions, row);
      DoubleVector py = DoubleVector.fromArray(SPECIES, y.positions, row);
      DoubleVector pz = DoubleVector.fromArray(SPECIES, z.positions, row);
      DoubleVector dx = px.sub(DoubleVector.fromArray(SPECIES, x.anchors, row));
      DoubleVector dy = py.sub(DoubleVector.fromArray(SPECIES, y.anchors, row));
      DoubleVector dz = pz.sub(DoubleVector.fromArray(SPECIES, z.anchors, row));
      px.intoArray(x.sites, row);
      py.intoArray(y.sites, row);
      pz.intoArray(z.sites, row);
      if (!dx.mul(dx).add(dy.mul(dy)).add(dz.mul(dz)).compare(LE, near).allTrue()) {
        return row;
      }
    }
    return to;
  }
}
