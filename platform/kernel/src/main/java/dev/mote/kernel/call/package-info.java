/**
 * The calling convention of kernels: what one iterates over, what it may do, the arrays that it
 * reads and writes, and the rows that it emits. The engine and every back end share it.
 */
@NullMarked
package dev.mote.kernel.call;

import org.jspecify.annotations.NullMarked;
