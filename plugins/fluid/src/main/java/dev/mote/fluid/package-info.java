/**
 * Liquids by smoothed particle hydrodynamics. {@link dev.mote.fluid.Sph} is the behaviour that
 * scripts use.
 */
@NullMarked
package dev.mote.fluid;

import org.jspecify.annotations.NullMarked;
