/**
 * Writes a scheduled graph as two hidden classes: one on plain doubles, and one on the Vector API.
 * Both do the same operations in the same order, so they give the same bits.
 */
@NullMarked
package dev.mote.kernel.backend.jvm;

import org.jspecify.annotations.NullMarked;
