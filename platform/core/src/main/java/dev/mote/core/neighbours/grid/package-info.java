/** The sort of particles into pencils, and the search of those for the neighbours of a block. */
@NullMarked
package dev.mote.core.neighbours.grid;

import org.jspecify.annotations.NullMarked;
