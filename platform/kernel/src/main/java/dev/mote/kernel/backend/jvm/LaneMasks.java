package dev.mote.kernel.backend.jvm;

import dev.mote.kernel.cpu.Simd;
import java.util.stream.IntStream;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;

/** For generated code: the lanes whose number has a given bit set, and the class of a vector. */
final class LaneMasks {
  static final VectorMask<Double> BIT_0 = of(0xaaaa);
  static final VectorMask<Double> BIT_1 = of(0xcccc);
  static final VectorMask<Double> BIT_2 = of(0xf0f0);
  static final VectorMask<Double> BIT_3 = of(0xff00);

  static final Class<?> VECTOR_CLASS = DoubleVector.SPECIES_PREFERRED.vectorType();

  /** 0, 1, 2, … */
  static final double[] NUMBERS = IntStream.range(0, Simd.WIDTH).asDoubleStream().toArray();

  private LaneMasks() {}

  private static VectorMask<Double> of(long lanes) {
    return VectorMask.fromLong(DoubleVector.SPECIES_PREFERRED, lanes);
  }
}
