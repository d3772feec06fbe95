package dev.mote.api;

import java.util.List;

/**
 * The totals of a world at one moment. Particles of infinite mass are left out of {@code kinetic},
 * {@code momentum} and {@code temperature}.
 *
 * @param virial the sum of r·F over pairs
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
    double checks) {}
