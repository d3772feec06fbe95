/**
 * Stages in which particles take turns, and the compiled set-up of new particles. Changes happen at
 * once, and are undone as a whole if the kernel fails.
 */
@NullMarked
package dev.mote.core.turns;

import org.jspecify.annotations.NullMarked;
