package dev.mote.core.neighbours;

import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.NE;

import dev.mote.kernel.call.Blocks;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The vector twin of {@link LaneFilter#find}, which tests a candidate for all lanes at once. */
final class VectorLaneFilter {
  private static final VectorShape SHAPE = VectorShape.forBitSize(Blocks.WIDTH * Double.SIZE);
  private static final VectorSpecies<Double> DOUBLES = SHAPE.withLanes(double.class);
  private static final VectorSpecies<Long> LONGS = SHAPE.withLanes(long.class);
  private static final LongVector LANES = LongVector.zero(LONGS).addIndex(1);

  private static final Class<? extends LongVector> EXACT = LANES.getClass();

  private VectorLaneFilter() {}

  static int find(LaneFilter filter, int[] candidates, int from, int to, int firstRow, int lanes) {
    Reach reach = filter.reach;
    boolean solid = reach.dimensions == 3;
    double[] xs = reach.coordinates[0];
    double[] ys = reach.coordinates[1];
    double[] zs = reach.coordinates[reach.dimensions - 1];
    boolean contact = reach.radii != null;
    double[] radii = reach.radii == null ? xs : reach.radii;
    long[] found = filter.found;
    DoubleVector x =
        DoubleVector.fromArray(DOUBLES, xs, firstRow)
            .blend(Double.NaN, LANES.compare(GE, lanes).cast(DOUBLES));
    DoubleVector y = DoubleVector.fromArray(DOUBLES, ys, firstRow);
    DoubleVector z = DoubleVector.fromArray(DOUBLES, zs, firstRow);
    DoubleVector ownReach = DoubleVector.fromArray(DOUBLES, radii, firstRow).add(reach.distance);
    DoubleVector limit = DoubleVector.broadcast(DOUBLES, reach.distance * reach.distance);
    LongVector ownTags = LANES.add(firstRow).lanewise(LSHL, 32);
    LongVector places = LANES.add(0);
    int count = 0;
    for (int i = from; i < to; i++) {
      int other = candidates[i];
      DoubleVector dx = x.sub(xs[other]);
      DoubleVector dy = y.sub(ys[other]);
      DoubleVector squared = dy.fma(dy, dx.mul(dx));
      if (solid) {
        DoubleVector dz = z.sub(zs[other]);
        squared = dz.fma(dz, squared);
      }
      if (contact) {
        DoubleVector touch = ownReach.add(radii[other]);
        limit = touch.mul(touch);
      }
      LongVector tag = LongVector.broadcast(LONGS, (long) other << 32);
      VectorMask<Long> near = tag.compare(NE, ownTags, squared.compare(LE, limit).cast(LONGS));
      tag.or(places).compress(near).intoArray(found, count);
      count += near.trueCount();
      // The JVM may not know the class of a vector that a loop carries, and would box it.
      places = EXACT.cast(places).add(Blocks.WIDTH, near);
    }
    places.intoArray(filter.ends, 0);
    return count;
  }
}
