/** The ordered list of stages, and what every stage has: a name, a phase, an owner and a timer. */
@NullMarked
package dev.mote.core.stages;

import org.jspecify.annotations.NullMarked;
