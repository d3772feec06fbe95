/**
 * The values outside a callback, as its kernel meets them on each run. These classes check what the
 * kernel relies on, and store its changes.
 */
@NullMarked
package dev.mote.script.lower.outer;

import org.jspecify.annotations.NullMarked;
