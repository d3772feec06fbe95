/**
 * The soak command. It works one live session hard, and fails if the heap, the classes or the
 * threads grow.
 */
@NullMarked
package dev.mote.bench.soak;

import org.jspecify.annotations.NullMarked;
