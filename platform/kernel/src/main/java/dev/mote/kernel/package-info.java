/**
 * Turns formulas into kernels: a {@link dev.mote.kernel.Program} is the recorded IR, and a {@link
 * dev.mote.kernel.Kernel} its generated code. Kernels hold no world; they work on the arrays given.
 */
@NullMarked
package dev.mote.kernel;

import org.jspecify.annotations.NullMarked;
