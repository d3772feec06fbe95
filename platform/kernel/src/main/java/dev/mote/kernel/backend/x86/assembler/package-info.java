/**
 * The encoding of the x86-64 instructions that mote uses. Kernels and the engine's inner loops are
 * both written with it.
 */
@NullMarked
package dev.mote.kernel.backend.x86.assembler;

import org.jspecify.annotations.NullMarked;
