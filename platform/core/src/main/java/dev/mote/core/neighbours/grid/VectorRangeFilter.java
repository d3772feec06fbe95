package dev.mote.core.neighbours.grid;

import dev.mote.core.parallel.Workers;
import dev.mote.kernel.call.Blocks;
import dev.mote.kernel.cpu.Simd;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The vector twin of {@link RangeFilter}'s loop, with a site in each lane. */
final class VectorRangeFilter {
  private static final VectorShape SHAPE = VectorShape.forBitSize(RangeFilter.PIECE * Float.SIZE);
  private static final VectorSpecies<Float> FLOATS = SHAPE.withLanes(float.class);
  private static final VectorSpecies<Integer> INTS = SHAPE.withLanes(int.class);
  private static final IntVector LANES = IntVector.zero(INTS).addIndex(1);

  private VectorRangeFilter() {}

  /**
   * Returns the list's new length. It must stay too long to be inlined, or its vectors may be
   * boxed.
   */
  static int select(RangeFilter filter, int from, int to) {
    PencilGrid grid = filter.grid;
    float[] own = filter.own;
    boolean solid = grid.dimensions == 3;
    float[] xs = grid.coordinates[0];
    float[] ys = grid.coordinates[1];
    float[] zs = grid.coordinates[solid ? 2 : 1];
    int[] rows = grid.rows;
    int[] list = filter.list;
    int length = filter.length;
    IntVector limit = IntVector.broadcast(INTS, Float.floatToRawIntBits(filter.squaredReach));
    for (int i = from; i < to; i++) {
      long piece = filter.pieces[i];
      int site = (int) (piece >>> 32);
      int block = ((int) piece >>> 16) & (Workers.CHUNK / Blocks.WIDTH - 1);
      int first = block * Blocks.WIDTH;
      FloatVector x = FloatVector.fromArray(FLOATS, xs, site);
      FloatVector y = FloatVector.fromArray(FLOATS, ys, site);
      FloatVector z = FloatVector.fromArray(FLOATS, zs, site);
      IntVector least = limit;
      for (int lane = 0; lane < Blocks.WIDTH; lane++) {
        FloatVector dx = x.sub(own[first + lane]);
        FloatVector dy = y.sub(own[first + Workers.CHUNK + lane]);
        FloatVector squared = Simd.FUSED ? dy.fma(dy, dx.mul(dx)) : dx.mul(dx).add(dy.mul(dy));
        if (solid) {
          FloatVector dz = z.sub(own[first + 2 * Workers.CHUNK + lane]);
          squared = Simd.FUSED ? dz.fma(dz, squared) : squared.add(dz.mul(dz));
        }
        // A vector that a loop carries must not be the receiver: the JVM may not know its class.
        least = squared.reinterpretAsInts().min(least);
      }
      VectorMask<Integer> chosen = least.compare(VectorOperators.LT, limit, LANES.lt((char) piece));
      IntVector.fromArray(INTS, rows, site).compress(chosen).intoArray(list, length);
      length += chosen.trueCount();
      filter.ends[block] = length;
    }
    return length;
  }
}
