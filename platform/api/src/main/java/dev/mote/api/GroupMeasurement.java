package dev.mote.api;

import java.util.List;

/**
 * The totals of the particles of some types, defined as in a {@link Measurement} of a world that
 * holds those alone.
 */
public record GroupMeasurement(
    long count, double kinetic, double temperature, List<Double> momentum) {}
