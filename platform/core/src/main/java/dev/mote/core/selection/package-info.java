/**
 * What a pass visits: all particles, new ones, cells, or pairs that are near, given or at a wall.
 */
@NullMarked
package dev.mote.core.selection;

import org.jspecify.annotations.NullMarked;
