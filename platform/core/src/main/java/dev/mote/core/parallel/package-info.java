/**
 * The threads that share a step's rows. Sums here give the same bits however the rows are shared.
 */
@NullMarked
package dev.mote.core.parallel;

import org.jspecify.annotations.NullMarked;
