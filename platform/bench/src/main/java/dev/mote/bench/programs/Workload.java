package dev.mote.bench.programs;

/**
 * A workload, with an input of this name for each program.
 *
 * @param size the unit cells along each side
 * @param steps how many are timed
 */
public record Workload(String name, int size, long steps) {}
