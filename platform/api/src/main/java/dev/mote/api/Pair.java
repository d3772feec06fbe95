package dev.mote.api;

/** Two particles and the distance between them. */
public record Pair(long lowerId, long higherId, double r) {}
