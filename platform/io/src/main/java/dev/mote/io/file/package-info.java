/**
 * Files as bytes, whatever their format: gzip, checksums, and errors that name the file. A file is
 * written under a temporary name, so that only a complete one replaces another.
 */
@NullMarked
package dev.mote.io.file;

import org.jspecify.annotations.NullMarked;
