/**
 * The interface behind which a graph becomes code. The ways to cut up a pair loop are here too,
 * since they serve any back end.
 */
@NullMarked
package dev.mote.kernel.backend;

import org.jspecify.annotations.NullMarked;
