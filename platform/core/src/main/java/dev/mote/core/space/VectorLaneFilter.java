package dev.mote.core.space;

import dev.mote.kernel.Simd;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The vector twin of {@link LaneFilter#mark}, which tests a candidate for all lanes at once. */
final class VectorLaneFilter {
  private static final VectorShape SHAPE = VectorShape.forBitSize(Simd.WIDTH * Double.SIZE);
  private static final VectorSpecies<Double> DOUBLES = SHAPE.withLanes(double.class);
  private static final VectorSpecies<Long> LONGS = SHAPE.withLanes(long.class);
  private static final LongVector LANES = LongVector.zero(LONGS).addIndex(1);

  private VectorLaneFilter() {}

  static void mark(LaneFilter filter, int[] candidates, int from, int to, int firstRow, int word) {
    boolean solid = filter.dimensions == 3;
    boolean contact = filter.contact;
    double[] xs = filter.anchors[0];
    double[] ys = filter.anchors[1];
    double[] zs = filter.anchors[filter.dimensions - 1];
    double[] radii = contact ? filter.radii : xs;
    DoubleVector x = DoubleVector.fromArray(DOUBLES, xs, firstRow);
    DoubleVector y = DoubleVector.fromArray(DOUBLES, ys, firstRow);
    DoubleVector z = DoubleVector.fromArray(DOUBLES, zs, firstRow);
    DoubleVector ownReach = DoubleVector.fromArray(DOUBLES, radii, firstRow).add(filter.reach);
    double limit = contact ? Double.MIN_VALUE : Math.nextUp(filter.reach * filter.reach);
    LongVector rows = LANES.add(firstRow);
    LongVector bits = LongVector.zero(LONGS);
    for (int i = to - 1; i >= from; i--) {
      int other = candidates[i];
      DoubleVector dx = x.sub(xs[other]);
      DoubleVector dy = y.sub(ys[other]);
      DoubleVector excess = dx.mul(dx).add(dy.mul(dy));
      if (solid) {
        DoubleVector dz = z.sub(zs[other]);
        excess = excess.add(dz.mul(dz));
      }
      if (contact) {
        DoubleVector touch = ownReach.add(radii[other]);
        excess = excess.sub(touch.mul(touch));
      }
      LongVector notSelf = rows.lanewise(VectorOperators.XOR, other).neg();
      LongVector sign = excess.sub(limit).reinterpretAsLongs().and(notSelf);
      bits = bits.add(bits).add(sign.lanewise(VectorOperators.LSHR, 63));
    }
    bits.intoArray(filter.near, word);
  }
}
