/**
 * Grains by the discrete element method. {@link dev.mote.granular.Granular} is the behaviour that
 * scripts use.
 */
@NullMarked
package dev.mote.granular;

import org.jspecify.annotations.NullMarked;
