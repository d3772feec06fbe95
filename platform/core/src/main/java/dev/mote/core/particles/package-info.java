/**
 * The particles, as one column of doubles for each field. A failed step is undone by swapping
 * buffers back.
 */
@NullMarked
package dev.mote.core.particles;

import org.jspecify.annotations.NullMarked;
