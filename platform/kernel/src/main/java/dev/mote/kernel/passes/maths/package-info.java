/**
 * JavaScript's operators and random numbers, spelt out in the graph's primitive operations. So the
 * scalar and vector twins share every bit, which the JDK's own vector functions do not promise.
 */
@NullMarked
package dev.mote.kernel.passes.maths;

import org.jspecify.annotations.NullMarked;
