package dev.mote.app.live;

/**
 * A simulation after its last whole step or piece of work.
 *
 * @param running whether it is stepping in the background
 * @param step the world's step number, or 0 with no world
 * @param count its particles
 * @param stepsTaken the steps that the simulation's own controls have ever taken; it leaves out
 *     those of a script's {@code step()}, and never goes back
 */
public record SimulationStatus(boolean running, long step, long count, long stepsTaken) {}
