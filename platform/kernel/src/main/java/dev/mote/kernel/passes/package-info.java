/**
 * Turns a recording into a graph: branches become selections, and the body is set in the loops over
 * rows and neighbours. A law is also differentiated, and rearranged to need fewer operations.
 */
@NullMarked
package dev.mote.kernel.passes;

import org.jspecify.annotations.NullMarked;
