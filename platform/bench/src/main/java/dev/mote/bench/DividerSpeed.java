package dev.mote.bench;

import java.util.Random;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The least nanoseconds that one core takes for each number, with the JVM's widest vectors of
 * doubles. Divisions and square roots share one execution unit, so their times add up.
 */
record DividerSpeed(double division, double root) {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

  /** So many stay in the nearest cache. */
  private static final int NUMBERS = 1024;

  private static final int PASSES = 100;
  private static final long NANOS_FOR_EACH = 2_000_000_000;

  static DividerSpeed measure() {
    // Some processors are quicker for numbers with few digits.
    double[] values = new Random(1).doubles(NUMBERS, 1, 6).toArray();
    double[] results = new double[NUMBERS];
    return new DividerSpeed(
        fastest(() -> divide(values, results)), fastest(() -> takeRoots(values, results)));
  }

  private static double fastest(Runnable pass) {
    long fastest = Long.MAX_VALUE;
    for (long end = System.nanoTime() + NANOS_FOR_EACH; System.nanoTime() < end; ) {
      long began = System.nanoTime();
      for (int i = 0; i < PASSES; i++) {
        pass.run();
      }
      fastest = Math.min(fastest, System.nanoTime() - began);
    }
    return (double) fastest / (PASSES * NUMBERS);
  }

  private static void divide(double[] values, double[] results) {
    DoubleVector one = DoubleVector.broadcast(SPECIES, 1);
    for (int i = 0; i < NUMBERS; i += SPECIES.length()) {
      one.div(DoubleVector.fromArray(SPECIES, values, i)).intoArray(results, i);
    }
  }

  private static void takeRoots(double[] values, double[] results) {
    for (int i = 0; i < NUMBERS; i += SPECIES.length()) {
      DoubleVector.fromArray(SPECIES, values, i).sqrt().intoArray(results, i);
    }
  }
}
