package dev.mote.api;

/**
 * The first obstacle that a ray meets.
 *
 * @param distance along the ray, which is 0 from inside the obstacle
 */
public record ObstacleHit(Obstacle obstacle, double distance) {}
