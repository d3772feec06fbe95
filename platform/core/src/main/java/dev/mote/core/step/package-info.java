/**
 * How a step runs: the stepper, one class for each kind of stage, and the forces. Measuring runs
 * the same stages on a copy of the particles.
 */
@NullMarked
package dev.mote.core.step;

import org.jspecify.annotations.NullMarked;
