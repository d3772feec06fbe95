/**
 * Hard spheres and discs, by event-driven dynamics. Each step flies them from one collision to the
 * next, in order of time and then of id.
 */
@NullMarked
package dev.mote.gas;

import org.jspecify.annotations.NullMarked;
