/**
 * The expression builder's other side: it checks each call that a formula makes and writes it down.
 * The result is a tree of steps that still has the formula's branches, loops and variables.
 */
@NullMarked
package dev.mote.kernel.recording;

import org.jspecify.annotations.NullMarked;
