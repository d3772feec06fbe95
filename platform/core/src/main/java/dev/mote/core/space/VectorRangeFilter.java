package dev.mote.core.space;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/** The vector twin of {@link RangeFilter#select}, with a site in each lane. */
final class VectorRangeFilter {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final IntVector LANES = IntVector.zero(INTS).addIndex(1);

  private VectorRangeFilter() {}

  static int select(RangeFilter filter, int[] list, int length) {
    Grid grid = filter.grid;
    float[] own = filter.own;
    boolean solid = grid.dimensions == 3;
    // Floats that are not negative order as their bits do, and an int minimum is one instruction.
    int limit = Float.floatToRawIntBits(filter.squaredReach);
    for (int stretch = 0; stretch < filter.stretchCount; stretch++) {
      int end = (int) filter.stretches[stretch];
      for (int site = (int) (filter.stretches[stretch] >>> 32);
          site < end;
          site += FLOATS.length()) {
        FloatVector x = FloatVector.fromArray(FLOATS, grid.coordinates[0], site);
        FloatVector y = FloatVector.fromArray(FLOATS, grid.coordinates[1], site);
        FloatVector z = FloatVector.fromArray(FLOATS, grid.coordinates[solid ? 2 : 1], site);
        IntVector least = IntVector.broadcast(INTS, limit);
        for (int i = 0; i < filter.ownLength; i += 3) {
          FloatVector dx = x.sub(own[i]);
          FloatVector dy = y.sub(own[i + 1]);
          FloatVector squared = dx.mul(dx).add(dy.mul(dy));
          if (solid) {
            FloatVector dz = z.sub(own[i + 2]);
            least = least.min(squared.add(dz.mul(dz)).reinterpretAsInts());
          } else {
            least = least.min(squared.reinterpretAsInts());
          }
        }
        VectorMask<Integer> chosen = least.lt(limit).and(LANES.lt(end - site));
        IntVector.fromArray(INTS, grid.rows, site).compress(chosen).intoArray(list, length);
        length += chosen.trueCount();
      }
    }
    return length;
  }
}
