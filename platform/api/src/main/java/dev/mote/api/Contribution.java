package dev.mote.api;

/**
 * What a stage adds to a {@link Measurement} besides its pairs, such as a tail correction.
 *
 * @param virial its share of the sum of r·F, which counts equally along all axes
 */
public record Contribution(double potential, double virial) {}
