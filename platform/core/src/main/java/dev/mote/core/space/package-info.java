/**
 * Edges, ghosts, the grid and the neighbour lists. The order in which a particle meets its
 * neighbours follows from anchors and ids alone, never from threads or lane width.
 */
@NullMarked
package dev.mote.core.space;

import org.jspecify.annotations.NullMarked;
