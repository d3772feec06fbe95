package dev.mote.api;

import java.util.OptionalDouble;

/**
 * The settings of a world.
 *
 * @param box its size, location and edges
 * @param bounce the share of its speed across a wall that a particle keeps
 * @param cell the grid's cell size, or empty for automatic; it never changes which pairs are found
 * @param dt the time step
 * @param integrator the name of the integrator that {@code move} uses
 * @param seed of all random numbers
 * @param steps the step at which a run stops
 */
public record WorldOptions(
    Box box,
    double bounce,
    OptionalDouble cell,
    double dt,
    String integrator,
    long seed,
    long steps) {
  public WorldOptions {
    Require.notNegative("bounce", bounce);
    cell.ifPresent(size -> Require.positive("cell", size));
    Require.positive("dt", dt);
    Require.notNegative("steps", (double) steps);
  }

  /** The defaults: full bounce, automatic cells, dt 0.01, Verlet, seed 1. */
  public static WorldOptions of(Box box) {
    return new WorldOptions(box, 1, OptionalDouble.empty(), 0.01, "verlet", 1, 0);
  }

  public WorldOptions withBox(Box box) {
    return new WorldOptions(box, bounce, cell, dt, integrator, seed, steps);
  }

  public WorldOptions withBounce(double bounce) {
    return new WorldOptions(box, bounce, cell, dt, integrator, seed, steps);
  }

  public WorldOptions withCell(OptionalDouble cell) {
    return new WorldOptions(box, bounce, cell, dt, integrator, seed, steps);
  }

  public WorldOptions withDt(double dt) {
    return new WorldOptions(box, bounce, cell, dt, integrator, seed, steps);
  }

  public WorldOptions withIntegrator(String integrator) {
    return new WorldOptions(box, bounce, cell, dt, integrator, seed, steps);
  }

  public WorldOptions withSeed(long seed) {
    return new WorldOptions(box, bounce, cell, dt, integrator, seed, steps);
  }

  public WorldOptions withSteps(long steps) {
    return new WorldOptions(box, bounce, cell, dt, integrator, seed, steps);
  }

  public WorldOptions withCell(double cell) {
    return withCell(OptionalDouble.of(cell));
  }
}
