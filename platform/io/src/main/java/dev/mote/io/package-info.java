/**
 * Saving and loading: choosing a format by extension, and replacing a file only by a whole one. The
 * built-in formats live here too, and use only what a plugin may.
 */
@NullMarked
package dev.mote.io;

import org.jspecify.annotations.NullMarked;
