/**
 * One run of a callback over the particles or pairs that a selection gives, by a kernel or by
 * calling it. Its results wait in spare arrays until the stage applies them.
 */
@NullMarked
package dev.mote.core.pass;

import org.jspecify.annotations.NullMarked;
