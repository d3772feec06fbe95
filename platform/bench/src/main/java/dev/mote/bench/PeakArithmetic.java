package dev.mote.bench;

import dev.mote.kernel.cpu.Simd;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The most arithmetic that one core can do on doubles, with the JVM's widest vectors. */
final class PeakArithmetic {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

  /** Enough to keep two units with a latency of five busy, and few enough to stay in registers. */
  private static final int CHAINS = 10;

  private static final int ROUNDS = 20_000;
  private static final long TIMEOUT_NANOS = 1_500_000_000;

  private PeakArithmetic() {}

  /** Counts each lane, in the fastest of many bursts. */
  static double multiplyAddsPerNano() {
    double[] values = new double[CHAINS * SPECIES.length()];
    long fastest = Long.MAX_VALUE;
    for (long end = System.nanoTime() + TIMEOUT_NANOS; System.nanoTime() < end; ) {
      long began = System.nanoTime();
      burst(values);
      fastest = Math.min(fastest, System.nanoTime() - began);
    }
    return (double) ROUNDS * values.length / (double) fastest;
  }

  /** The chains are separate variables, because the JIT keeps no array in registers. */
  private static void burst(double[] values) {
    DoubleVector half = DoubleVector.broadcast(SPECIES, 0.5);
    DoubleVector a = load(values, 0), b = load(values, 1), c = load(values, 2), d = load(values, 3);
    DoubleVector e = load(values, 4), f = load(values, 5), g = load(values, 6), h = load(values, 7);
    DoubleVector i = load(values, 8), j = load(values, 9);
    for (int round = 0; round < ROUNDS; round++) {
      a = next(a, half);
      b = next(b, half);
      c = next(c, half);
      d = next(d, half);
      e = next(e, half);
      f = next(f, half);
      g = next(g, half);
      h = next(h, half);
      i = next(i, half);
      j = next(j, half);
    }
    a.add(b).add(c).add(d).add(e).add(f).add(g).add(h).add(i).add(j).intoArray(values, 0);
  }

  private static DoubleVector load(double[] values, int chain) {
    return DoubleVector.fromArray(SPECIES, values, chain * SPECIES.length());
  }

  private static DoubleVector next(DoubleVector value, DoubleVector half) {
    return Simd.FUSED ? value.fma(half, half) : value.mul(half).add(half);
  }
}
