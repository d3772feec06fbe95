package dev.mote.bench;

/**
 * A workload, with an input of this name for each program.
 *
 * @param size the unit cells along each side
 * @param steps how many are timed
 */
record Scene(String name, int size, long steps) {}
