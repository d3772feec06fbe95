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
    try {
      return (int) outOfLine.invokeExact(filter, list, length);
    } catch (Throwable thrown) {
      throw Workers.unchecked(thrown);
    }
  }

  static int loop(RangeFilter filter, int[] list, int length) {
    Grid grid = filter.grid;
    float[] own = filter.own;
    boolean solid = grid.dimensions == 3;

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
        VectorMask<Integer> chosen = least.lt(limit).and(LANES.lt(end - site));
        IntVector.fromArray(INTS, grid.rows, site).compress(chosen).intoArray(list, length);
        length += chosen.trueCount();
      }
    }
    return length;
  }
}
