package dev.mote.cluster;

/**
 * What one rank has asked of MPI.
 *
 * @param calls collectives of any kind
 * @param messages parts for other ranks that were not empty; a reduction counts as one
 * @param bytes in those messages
 */
public record Traffic(long calls, long messages, long bytes) {}
