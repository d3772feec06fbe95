/**
 * Where a program that embeds mote begins: {@link dev.mote.core.Mote}. The packages below this one
 * are internal.
 */
@NullMarked
package dev.mote.core;

import org.jspecify.annotations.NullMarked;
