/**
 * All code that depends on GraalJS's internals: its frames, runtime objects and experimental
 * options. An upgrade of GraalJS must check this package.
 */
@NullMarked
package dev.mote.script.graal;

import org.jspecify.annotations.NullMarked;
