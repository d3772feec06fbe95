/**
 * XYZ and extended XYZ, as ASE and OVITO read and write them. A file holds any number of frames,
 * which are streamed one at a time.
 */
@NullMarked
package dev.mote.io.xyz;

import org.jspecify.annotations.NullMarked;
