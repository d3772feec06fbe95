/**
 * The back end that writes x86-64 machine code for AVX2 or AVX-512, which needs no warm-up. The
 * code reads Java's arrays in place, and returns to Java whenever it needs a Java function or has
 * run for about a millisecond.
 */
@NullMarked
package dev.mote.kernel.backend.x86;

import org.jspecify.annotations.NullMarked;
