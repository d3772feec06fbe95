/**
 * The engine and its world, with what a script does by hand and what it measures. Start at {@link
 * dev.mote.core.Mote}; the packages below this one are internal.
 */
@NullMarked
package dev.mote.core;

import org.jspecify.annotations.NullMarked;
