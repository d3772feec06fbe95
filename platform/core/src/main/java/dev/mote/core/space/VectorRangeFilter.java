package dev.mote.core.space;

import dev.mote.core.parallel.Workers;
import dev.mote.kernel.Simd;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/** The vector twin of {@link RangeFilter#select}, with a site in each lane. */
final class VectorRangeFilter {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  private static final IntVector LANES = IntVector.zero(INTS).addIndex(1);
  private static final IntVector PIECE_OFFSETS = LANES.mul(INTS.length());

  /**
   * The JVM cannot inline through a handle that is not a constant. Inlined, this loop may outgrow
   * its caller's limits, and its vectors are then boxed.
   */
  @SuppressWarnings("NonFinalStaticField")
  private static MethodHandle outOfLine = findLoop();

  private VectorRangeFilter() {}

  private static MethodHandle findLoop() {
    try {
      MethodType type = MethodType.methodType(int.class, RangeFilter.class, int[].class, int.class);
      return MethodHandles.lookup().findStatic(VectorRangeFilter.class, "loop", type);
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError("the filter's loop is missing", missing);
    }
  }

  static int select(RangeFilter filter, int[] list, int length) {
    filter.reservePieces(filter.stretchCount + filter.candidates / INTS.length());
    try {
      return (int) outOfLine.invokeExact(filter, list, length);
    } catch (Throwable thrown) {
      throw Workers.unchecked(thrown);
    }
  }

  /**
   * Stretches are a few vectors long, and the processor cannot foresee how many. So they are first
   * cut into pieces of one vector, without a branch, and one loop then runs over all the pieces.
   */
  static int loop(RangeFilter filter, int[] list, int length) {
    int lanes = INTS.length();
    int[] starts = filter.pieceStarts;
    int[] sizes = filter.pieceSizes;
    int pieces = 0;
    for (int i = 0; i < filter.stretchCount; i++) {
      int site = (int) (filter.stretches[i] >>> 32);
      int end = (int) filter.stretches[i];
      do {
        PIECE_OFFSETS.add(site).intoArray(starts, pieces);
        IntVector.broadcast(INTS, end - site).sub(PIECE_OFFSETS).intoArray(sizes, pieces);
        pieces += Math.min(lanes, (end - site + lanes - 1) / lanes);
        site += lanes * lanes;
      } while (site < end);
    }

    Grid grid = filter.grid;
    float[] own = filter.own;
    boolean solid = grid.dimensions == 3;
    float[] xs = grid.coordinates[0];
    float[] ys = grid.coordinates[1];
    float[] zs = grid.coordinates[solid ? 2 : 1];
    int[] rows = grid.rows;
    IntVector limit = IntVector.broadcast(INTS, Float.floatToRawIntBits(filter.squaredReach));
    for (int piece = 0; piece < pieces; piece++) {
      int site = starts[piece];
      FloatVector x = FloatVector.fromArray(FLOATS, xs, site);
      FloatVector y = FloatVector.fromArray(FLOATS, ys, site);
      FloatVector z = FloatVector.fromArray(FLOATS, zs, site);
      IntVector least = limit;
      for (int lane = 0; lane < Simd.WIDTH; lane++) {
        FloatVector dx = x.sub(own[lane]);
        FloatVector dy = y.sub(own[Simd.WIDTH + lane]);
        FloatVector squared = Simd.FUSED ? dy.fma(dy, dx.mul(dx)) : dx.mul(dx).add(dy.mul(dy));
        if (solid) {
          FloatVector dz = z.sub(own[2 * Simd.WIDTH + lane]);
          squared = Simd.FUSED ? dz.fma(dz, squared) : squared.add(dz.mul(dz));
        }
        least = least.min(squared.reinterpretAsInts());
      }
      VectorMask<Integer> chosen = least.lt(limit).and(LANES.lt(sizes[piece]));
      IntVector.fromArray(INTS, rows, site).compress(chosen).intoArray(list, length);
      length += chosen.trueCount();
    }
    return length;
  }
}
