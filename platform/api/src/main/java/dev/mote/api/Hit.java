package dev.mote.api;

/**
 * What a ray meets first.
 *
 * @param distance along the ray to the particle's sphere, which is 0 from inside it
 */
public record Hit(Particle particle, double distance) {}
