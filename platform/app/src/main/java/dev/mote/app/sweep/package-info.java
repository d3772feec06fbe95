/**
 * Many runs of one script, with a row of CSV for each. Threads and MPI ranks share the runs, and
 * the file of rows is also the record of which are done.
 */
@NullMarked
package dev.mote.app.sweep;

import org.jspecify.annotations.NullMarked;
