/**
 * The neighbour lists, and the order of the rows that they need. The order in which a particle
 * meets its neighbours follows from anchors and ids alone, never from threads or lane width.
 */
@NullMarked
package dev.mote.core.neighbours;

import org.jspecify.annotations.NullMarked;
