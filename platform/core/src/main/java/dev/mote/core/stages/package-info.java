/**
 * The ordered list of stages, and how one step runs it. A callback works on staged outputs, which
 * take effect when its stage ends.
 */
@NullMarked
package dev.mote.core.stages;

import org.jspecify.annotations.NullMarked;
