/**
 * The binary {@code .mote} format. It stores the named entries of a checkpoint, followed by a
 * checksum.
 */
@NullMarked
package dev.mote.io.checkpoint;

import org.jspecify.annotations.NullMarked;
