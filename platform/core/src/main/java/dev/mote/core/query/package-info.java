/**
 * Proximity queries. They have an index of their own, so that asking never reorders the particles
 * or touches the lists that a run uses.
 */
@NullMarked
package dev.mote.core.query;

import org.jspecify.annotations.NullMarked;
