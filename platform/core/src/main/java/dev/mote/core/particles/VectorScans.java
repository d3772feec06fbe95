package dev.mote.core.particles;

import dev.mote.kernel.Simd;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Scans that the JVM does not vectorise well by itself. They take whole vectors, and the caller's
 * scalar loop takes the rest, or everything in a scene too small to repay their warm-up.
 */
public final class VectorScans {
  /** Kept apart so that small scenes never load the Vector API for these. */
  private static final class Doubles {
    static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  }

  private VectorScans() {}

  /** The start of the first vector with a value outside {@code least..most}, or else {@code to}. */
  static int skipInside(double[] values, double least, double most, int from, int to) {
    for (int row = from; row < to; row += Simd.WIDTH) {
      DoubleVector value = DoubleVector.fromArray(Doubles.SPECIES, values, row);
      VectorMask<Double> high = value.compare(VectorOperators.GE, least);
      if (!high.and(value.compare(VectorOperators.LE, most)).allTrue()) {
        return row;
      }
    }
    return to;
  }

  /**
   * The largest squared distance between two sets of points, or {@code known} if that is larger.
   */
  public static double furthest(
      double[][] a, double[][] b, int dimensions, double known, int from, int to) {
    VectorSpecies<Double> species = Doubles.SPECIES;
    double[] az = a[dimensions == 3 ? 2 : 0];
    double[] bz = dimensions == 3 ? b[2] : az;
    double most = known;
    for (int row = from; row < to; row += Simd.WIDTH) {
      DoubleVector dx =
          DoubleVector.fromArray(species, a[0], row)
              .sub(DoubleVector.fromArray(species, b[0], row));
      DoubleVector dy =
          DoubleVector.fromArray(species, a[1], row)
              .sub(DoubleVector.fromArray(species, b[1], row));
      // In 2D the third axis is x less itself, which adds nothing.
      DoubleVector dz =
          DoubleVector.fromArray(species, az, row).sub(DoubleVector.fromArray(species, bz, row));
      DoubleVector squared = dx.mul(dx).add(dy.mul(dy)).add(dz.mul(dz));
      if (squared.compare(VectorOperators.GT, most).anyTrue()) {
        most = Math.max(most, squared.reduceLanes(VectorOperators.MAX));
      }
    }
    return most;
  }
}
