package dev.mote.core.particles;

import dev.mote.kernel.call.Blocks;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Scans that the JVM does not vectorise well by itself. They take whole vectors, and the caller's
 * scalar loop takes the rest, or everything in a scene too small to repay their warm-up.
 */
final class VectorScans {
  /** Kept apart so that small scenes never load the Vector API for these. */
  private static final class Doubles {
    static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  }

  private VectorScans() {}

  /** The start of the first vector with a value outside {@code least..most}, or else {@code to}. */
  static int skipInside(double[] values, double least, double most, int from, int to) {
    for (int row = from; row < to; row += Blocks.WIDTH) {
      DoubleVector value = DoubleVector.fromArray(Doubles.SPECIES, values, row);
      VectorMask<Double> high = value.compare(VectorOperators.GE, least);
      if (!high.and(value.compare(VectorOperators.LE, most)).allTrue()) {
        return row;
      }
    }
    return to;
  }
}
