/**
 * The threads that share the rows of a step, and the communicator among processes. Sums here give
 * the same bits however the rows are shared.
 */
@NullMarked
package dev.mote.core.parallel;

import org.jspecify.annotations.NullMarked;
