/**
 * The text dumps and data files of LAMMPS. It counts types from 1 and mote from 0, so they shift on
 * the way in and out.
 */
@NullMarked
package dev.mote.io.lammps;

import org.jspecify.annotations.NullMarked;
