/**
 * Obstacles, and how moving particles meet them. Each particle's path over a step is swept against
 * them, so none tunnels at any speed.
 */
@NullMarked
package dev.mote.core.solids;

import org.jspecify.annotations.NullMarked;
