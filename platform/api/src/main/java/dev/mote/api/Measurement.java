package dev.mote.api;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The totals of a world at one moment. Particles of infinite mass are left out of {@code kinetic},
 * {@code momentum} and {@code temperature}.
 *
 * @param virial the sum of r·F over pairs
 * @param pressureTensor (Σ m v⊗v + Σ r⊗F) / volume, with a row and a column for each axis
 * @param momentum one number for each axis
 * @param checks the distances computed for each particle in the last pair pass
 */
public record Measurement(
    long step,
    double time,
    long count,
    double kinetic,
    double potential,
    double energy,
    double virial,
    double temperature,
    double pressure,
    List<Double> momentum,
    double checks,
    List<List<Double>> pressureTensor) {
  /** Totals whose pressure is the same in all directions. */
  public Measurement(
      long step,
      double time,
      long count,
      double kinetic,
      double potential,
      double energy,
      double virial,
      double temperature,
      double pressure,
      List<Double> momentum,
      double checks) {
    this(
        step,
        time,
        count,
        kinetic,
        potential,
        energy,
        virial,
        temperature,
        pressure,
        momentum,
        checks,
        isotropic(pressure, momentum.size()));
  }

  private static List<List<Double>> isotropic(double pressure, int dimensions) {
    return IntStream.range(0, dimensions)
        .mapToObj(a -> IntStream.range(0, dimensions).mapToObj(b -> a == b ? pressure : 0).toList())
        .toList();
  }
}
